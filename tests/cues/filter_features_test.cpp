// What the filters add to the features, and what the segmentation makes of it.
#include "engine/base/error.h"
#include "engine/filters/filter_features.h"
#include "engine/filters/filter_input.h"
#include "engine/filters/hmax/imprinting.h"
#include "engine/filters/low_pass/low_pass.h"
#include "engine/filters/steger/line_strokes.h"
#include "engine/filters/steger/steger.h"
#include "engine/filters/wavelet/wavelet_bands.h"
#include "tests/reference/grids.h"
#include "tests/support/backend_test.h"
#include "tests/support/scenes.h"

#include <cmath>
#include <numbers>
#include <random>

namespace daub::test {
namespace {

constexpr LabelId surround = 1;
constexpr LabelId figure = 2;
constexpr Size sceneSize{288, 192};

/// `shade(x, y, inside)` with Gaussian noise. Nothing is painted yet.
template <typename Inside, typename Shade>
Scene greyScene(Inside inside, Shade shade, double noise) {
    std::mt19937 random(5);
    std::normal_distribution<double> normal;
    Raster<float> samples(sceneSize);
    LabelMap truth(sceneSize);
    for (int y = 0; y < sceneSize.height; ++y) {
        for (int x = 0; x < sceneSize.width; ++x) {
            truth(x, y) = inside(x, y) ? figure : surround;
            samples(x, y) =
                static_cast<float>(std::clamp(shade(x, y, inside(x, y)) + noise * normal(random), 0.0, 1.0));
        }
    }
    return {std::make_shared<const Image>(std::move(samples), ColourModel::Channels), LabelStore(sceneSize),
            std::move(truth)};
}

/// Two discs, of which only the left one is painted. Their stripes are the mirror image of the ground's, so
/// both have the same greys and the same energy in every Haar band.
Scene diagonalStripes() {
    Scene scene = greyScene(
        [](int x, int y) { return std::hypot(x - 72, y - 112) < 56 || std::hypot(x - 212, y - 112) < 56; },
        [](int x, int y, bool inside) {
            return 0.5 +
                   0.2 * std::sin(std::numbers::pi * std::numbers::sqrt2 * (inside ? y + x : y - x) / 6);
        },
        0.05);
    scene.scribbles.paint({20, 22}, {268, 22}, 9, surround);
    scene.scribbles.paint({45, 100}, {100, 124}, 9, figure);
    return scene;
}

/// Half of a Gabor and a pooling window at the band's coarser scale, and a stride for the interpolation.
constexpr int reachOfC1 = 10 + 3;

class FilterFeatureTest : public BackendTest {
protected:
    /// With the materials preset, in which position plays no part.
    LabelMap segmentWith(const Scene& scene, const FilterSettings& filters, double detail = 0) {
        Parameters parameters = presetParameters("materials");
        parameters.features.filters = filters;
        parameters.features.detail = detail;
        return segment(choice(), scene, parameters);
    }

    Grid featuresOf(const Image& image, const FilterSettings& filters) {
        const FeatureSettings settings{.colourSpace = ColourSpace::Rgb, .filters = filters};
        return fromDevice(FeatureSource(backend(), image).features(settings, 1).planes.view());
    }

    DeviceRaster<float> greyOf(const Image& image) {
        return toGrey(backend(), filterInput(backend(), image, Contrast::StretchedIfOdd));
    }
};

TEST_P(FilterFeatureTest, APrefilterReplacesEachChannel) {
    const DeviceRaster<float> colour = toDevice(randomGrid({40, 24}, 3, 0, 1, 1));
    const Image image(download(backend(), colour.view()), ColourModel::Srgb);
    FilterSettings settings;
    settings.prefilter = Prefilter::LowPass;
    EXPECT_TRUE(near(planesOf(featuresOf(image, settings), 0, 3),
                     fromDevice(lowPass(backend(), colour.view(), {}).view()), 1e-5));
    settings.prefilter = Prefilter::Wavelet;
    EXPECT_TRUE(near(planesOf(featuresOf(image, settings), 0, 3),
                     fromDevice(denoise(backend(), colour.view(), {}).view()), 1e-5));
}

TEST_P(FilterFeatureTest, OutputsFollowTheTextureScaledAsTheMethodSays) {
    const Image image(convert<float>(randomGrid({40, 24}, 3, 0, 1, 2)), ColourModel::Srgb);
    const DeviceRaster<float> grey = greyOf(image);
    // The output's samples lie `step` pixels apart, from `origin` on.
    const auto expectPlane = [&](const FilterSettings& settings, int plane, ConstFloatPlanes output,
                                 auto scaled, double step = 1, double origin = 0) {
        const Grid values = fromDevice(output);
        const auto at = [&](int pixel, int length) {
            return std::clamp((pixel - origin) / step, 0.0, length - 1.0);
        };
        const Grid expected = reference::tabulate(image.size(), 1, [&](int x, int y, int /*plane*/) {
            return scaled(reference::bilinear(values, at(x, output.size.width), at(y, output.size.height)));
        });
        EXPECT_TRUE(
            near(planesOf(featuresOf(image, settings), 3 + textureFeatureCount({}) + plane), expected, 1e-4));
    };
    const auto logOf = [](double gain) {
        return [=](double value) { return std::log(gain * value + 0.01); };
    };

    const LowPassSettings halving{.decimate = true, .asFeature = true};
    expectPlane(
        {halving}, 0, lowPass(backend(), grey.view(), halving).view(),
        [](double value) { return 10 * value; }, 2);

    const StegerSettings lines{.sigma = 2, .asFeature = true};
    expectPlane({lines}, 0, stegerMaps(backend(), grey.view(), lines).view(), logOf(2 * 2));

    const WaveletSettings wavelets{.levels = 2, .asFeature = true};
    const DeviceRaster<float> statistics =
        bandStatistics(backend(), waveletTransform<float>(backend(), grey.view(), wavelets.family, 2).view(),
                       2, wavelets.radius);
    for (int band = 0; band < 6; ++band) {
        const SubBand details = subBands(image.size(), 2)[band];
        const double step = 1 << details.level;
        expectPlane({wavelets}, band, statistics.view().crop(details.area).slice(1), logOf(2 / step), step,
                    (step - 1) / 2);
    }
}

TEST_P(FilterFeatureTest, HmaxTellsTheTwoDiagonalsApart) {
    const Scene scene = diagonalStripes();
    for (const double detail : {0.0, 0.01}) {
        EXPECT_TRUE(sameRegions(segmentWith(scene, {HmaxSettings{.asFeature = true}}, detail), scene.truth,
                                reachOfC1 + workingCell(sceneSize, detail)));
    }
}

TEST_P(FilterFeatureTest, PrototypesFromStrokesFindRegionsLikeThem) {
    const Scene scene = diagonalStripes();
    HmaxSettings settings{.layer = HmaxLayer::Likeness, .asFeature = true};
    Hmax hmax(backend(), greyOf(*scene.image).view(), settings);
    settings.prototypes =
        std::make_shared<const FilterBank>(imprintFromStrokes(hmax, scene.scribbles, figure, settings));
    // A prototype reaches two more strides to each side.
    EXPECT_TRUE(sameRegions(segmentWith(scene, {settings}), scene.truth, reachOfC1 + 2 * 3));
}

TEST_P(FilterFeatureTest, ThinLinesOnARampNeedNoFilterAndGetNoHalo) {
    // The lines stand out by more than even-light leaves of the ramp, and have no corner to cut.
    Scene scene = greyScene(
        [](int /*x*/, int y) { return std::abs(y % 48 - 24) <= 1; },
        [](int x, int /*y*/, bool inside) { return (inside ? 0.4 : 0.1) + 0.5 * x / sceneSize.width; }, 0.02);
    scene.scribbles.paint({5, 48}, {283, 48}, 5, surround);
    scene.scribbles.paint({10, 24.5}, {60, 24.5}, 1, figure);
    EXPECT_TRUE(sameRegions(segmentWith(scene, {}), scene.truth, 0));
}

TEST_P(FilterFeatureTest, FeaturesLieWhereTheirCauseIs) {
    // A patch of stripes in the middle, on which the first channel of each filter must be centred.
    Grid image({256, 192}, 1, 0.5);
    for (int y = 80; y < 112; ++y) {
        for (int x = 112; x < 144; ++x) {
            image(x, y) = 0.5 + 0.4 * std::cos(2 * std::numbers::pi * (x - 127.5) / 6);
        }
    }
    const DeviceRaster<float> grey = toDevice(image);
    const std::array<FilterSettings, 5> uses{
        {{WaveletSettings{.levels = 2, .asFeature = true}},
         {StegerSettings{.asFeature = true}},
         {HmaxSettings{.layer = HmaxLayer::S1, .scale = 3, .asFeature = true}},
         {HmaxSettings{.scale = 2, .asFeature = true}},
         {HmaxSettings{.asFeature = true}}}};
    for (const FilterSettings& settings : uses) {
        for (const int cell : {1, 4}) {
            DeviceRaster<float> features =
                poisoned(image.size().coarsened(cell), filterFeatureCount(settings, image.size()));
            computeFilterFeatures(backend(), grey.view(), settings, cell, features.view());
            const Grid values = fromDevice(features.view());
            double mass = 0;
            Position centre;
            for (int y = 0; y < values.size().height; ++y) {
                for (int x = 0; x < values.size().width; ++x) {
                    const double rise = values(x, y) - values(0, 0);
                    mass += rise;
                    centre = {centre.x + rise * (x + 0.5) * cell, centre.y + rise * (y + 0.5) * cell};
                }
            }
            // Half of the stride by which C1 samples the patch.
            EXPECT_NEAR(centre.x / mass, 128, 1.5);
            EXPECT_NEAR(centre.y / mass, 96, 1.5);
            EXPECT_TRUE(std::ranges::all_of(values.values(), [](double v) { return std::isfinite(v); }));
        }
    }
}

TEST_P(FilterFeatureTest, UnusedSettingsLeaveTheResultSettledAndAFailureCanBeUndone) {
    const Scene scene = discScene({40, 16});
    Segmenter segmenter(choice());
    Parameters parameters;
    load(segmenter, scene, parameters);
    const LabelMap before = segmenter.labels();

    parameters.features.filters.of<StegerSettings>().sigma = 4;
    edit(segmenter, &Inputs::parameters, parameters);
    EXPECT_EQ(segmenter.progress().phase, Phase::Settled);

    parameters.features.filters.of<HmaxSettings>().asFeature = true;
    edit(segmenter, &Inputs::parameters, parameters);
    EXPECT_THAT([&] { segmenter.labels(); }, testing::ThrowsMessage<Error>(testing::HasSubstr("too small")));
    parameters.features.filters.of<HmaxSettings>().asFeature = false;
    edit(segmenter, &Inputs::parameters, parameters);
    EXPECT_EQ(segmenter.labels(), before);
}

DAUB_TEST_ON_BOTH_BACKENDS(FilterFeatureTest);

TEST(LineStrokesTest, LinesArePaintedNarrowerThanTheyAreAndAroundEarlierStrokes) {
    LabelStore strokes({40, 30});
    strokes.paint({20.5, 0}, {20.5, 30}, 1, surround);
    const auto at = [](double x) { return LinePoint{.x = x, .y = 15, .left = 5, .right = 5}; };
    const LabelMap map = withLinesPainted(strokes, {{Line{{at(5), at(35)}}}, {}}, 1, figure).toMap();
    for (int y = 0; y < 30; ++y) {
        EXPECT_EQ(map(10, y), std::abs(y - 15) <= 3 ? figure : unpainted);
        EXPECT_EQ(map(20, y), surround);
    }
}

} // namespace
} // namespace daub::test
