// Each filter helps the segmentation where it should: on a scene that the defaults get wrong.
#include "engine/base/error.h"
#include "engine/filters/filter_features.h"
#include "engine/filters/filter_input.h"
#include "engine/filters/hmax/imprinting.h"
#include "engine/filters/low_pass/low_pass.h"
#include "engine/filters/steger/line_strokes.h"
#include "engine/filters/steger/steger.h"
#include "engine/filters/wavelet/wavelet.h"
#include "tests/support/backend_test.h"
#include "tests/support/scenes.h"

#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

namespace daub::test {
namespace {

constexpr LabelId ground = 1;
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
            truth(x, y) = inside(x, y) ? figure : ground;
            samples(x, y) =
                static_cast<float>(std::clamp(shade(x, y, inside(x, y)) + noise * normal(random), 0.0, 1.0));
        }
    }
    return {std::make_shared<const Image>(std::move(samples), ColourModel::Channels), LabelStore(sceneSize),
            std::move(truth)};
}

/// Two discs, of which only the left one is painted.
template <typename Shade>
Scene twoDiscs(Shade shade, double noise) {
    Scene scene = greyScene(
        [](int x, int y) { return std::hypot(x - 72, y - 112) < 56 || std::hypot(x - 212, y - 112) < 56; },
        shade, noise);
    scene.scribbles.paint({20, 22}, {268, 22}, 9, ground);
    scene.scribbles.paint({45, 100}, {100, 124}, 9, figure);
    return scene;
}

/// Stripes at two angles, alike in all else.
Scene stripes(double degreesInside, double degreesOutside, double period) {
    return twoDiscs(
        [=](int x, int y, bool inside) {
            const double angle = (inside ? degreesInside : degreesOutside) * std::numbers::pi / 180;
            const double phase = (x * std::cos(angle) + y * std::sin(angle)) / period;
            return 0.5 + 0.2 * std::sin(2 * std::numbers::pi * phase);
        },
        0.05);
}

Scene noisyDiscs() {
    return twoDiscs([](int /*x*/, int /*y*/, bool inside) { return inside ? 0.53 : 0.47; }, 0.15);
}

/// Wavy lines, 3 pixels wide, on a ground that varies by more than they stand out.
template <typename Ground>
Scene thinLines(double contrast, Ground groundAt) {
    const auto centre = [](double x) { return 24 + 8 * std::sin(x / 25); };
    Scene scene =
        greyScene([=](int x, int y) { return std::abs(std::remainder(y - centre(x), 48)) < 1.5; },
                  [=](int x, int y, bool inside) { return groundAt(x, y) + (inside ? contrast : 0); }, 0.02);
    scene.scribbles.paint({5, 48}, {283, 48}, 5, ground);
    for (int x = 10; x < 60; ++x) {
        scene.scribbles.paint({x + 0.5, centre(x) + 0.5}, {x + 0.5, centre(x) + 0.5}, 1, figure);
    }
    return scene;
}

class FilterFeatureTest : public BackendTest {
protected:
    /// Of the figure, with the materials preset, in which position plays no part.
    double dice(const Scene& scene, const FilterSettings& filters = {}, double detail = 0) {
        Parameters parameters = presets()[1].parameters;
        parameters.features.filters = filters;
        parameters.features.detail = detail;
        const LabelMap labels = segment(choice(), scene, parameters);
        const double both = std::transform_reduce(
            labels.values().begin(), labels.values().end(), scene.truth.values().begin(), 0.0, std::plus{},
            [](LabelId a, LabelId b) { return a == figure && b == figure; });
        const auto area = [](const LabelMap& map) { return std::ranges::count(map.values(), figure); };
        return 2 * both / static_cast<double>(area(labels) + area(scene.truth));
    }

    DeviceRaster<float> greyOf(const Scene& scene) {
        return filterInput(backend(), *scene.image, Contrast::StretchedIfOdd);
    }
};

TEST_P(FilterFeatureTest, HmaxTellsTheTwoDiagonalsApart) {
    const Scene scene = stripes(45, 135, 6);
    EXPECT_LT(dice(scene), 0.6);
    EXPECT_GT(dice(scene, {HmaxSettings{.asFeature = true}}), 0.93);
    EXPECT_GT(dice(scene, {HmaxSettings{.asFeature = true}}, 0.01), 0.93);
}

TEST_P(FilterFeatureTest, PrototypesFromStrokesFindRegionsLikeThem) {
    const Scene scene = stripes(45, 135, 6);
    HmaxSettings settings{.layer = HmaxLayer::Likeness, .asFeature = true};
    Hmax hmax(backend(), greyOf(scene).view(), settings);
    settings.prototypes =
        std::make_shared<const FilterBank>(imprintFromStrokes(hmax, scene.scribbles, figure, settings));
    EXPECT_GT(dice(scene, {settings}), 0.85);
}

TEST_P(FilterFeatureTest, WaveletsTellCoarseStripesApart) {
    const Scene scene =
        twoDiscs([](int x, int y,
                    bool inside) { return 0.5 + 0.06 * std::sin((inside ? x : y) * std::numbers::pi / 6); },
                 0.12);
    EXPECT_LT(dice(scene), 0.75);
    EXPECT_GT(dice(scene, {WaveletSettings{.levels = 3, .radius = 2, .asFeature = true}}), 0.9);
}

TEST_P(FilterFeatureTest, SmoothingAndDenoisingRescueANoisyImage) {
    const Scene scene = noisyDiscs();
    const auto prefiltering = [](Prefilter choice, FilterSettings settings) {
        settings.prefilter = choice;
        return settings;
    };
    const LowPassSettings smoothing{.taps = LowPassTaps::Nine, .levels = 4};
    EXPECT_LT(dice(scene), 0.75);
    EXPECT_GT(dice(scene, prefiltering(Prefilter::LowPass, smoothing)), 0.9);
    EXPECT_GT(dice(scene, prefiltering(Prefilter::Wavelet, WaveletSettings{.family = WaveletFamily::Cdf97})),
              0.9);
    EXPECT_GT(dice(scene, {LowPassSettings{.decimate = true, .levels = 3, .asFeature = true}}), 0.9);
}

TEST_P(FilterFeatureTest, ThinLinesOnARampNeedNoFilterAndGetNoHalo) {
    EXPECT_GT(dice(thinLines(0.3, [](int x, int /*y*/) { return 0.1 + 0.5 * x / sceneSize.width; })), 0.99);
}

TEST_P(FilterFeatureTest, StegerFindsThinLines) {
    Scene scene =
        thinLines(0.2, [](int x, int y) { return 0.35 + 0.25 * std::sin(x / 9.0) * std::sin(y / 7.0); });
    EXPECT_LT(dice(scene), 0.87);
    EXPECT_GT(dice(scene, {StegerSettings{.asFeature = true}}), 0.96);

    const StegerSettings settings;
    const LineSet lines =
        findLines(backend(), stegerMaps(backend(), greyOf(scene).view(), settings).view(), settings);
    scene.scribbles = withLinesPainted(scene.scribbles, lines, settings.sigma, figure);
    EXPECT_GT(dice(scene), 0.94);
    EXPECT_GT(dice(scene, {StegerSettings{.asFeature = true}}), 0.96);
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
    strokes.paint({20.5, 0}, {20.5, 30}, 1, ground);
    const auto at = [](double x) { return LinePoint{.x = x, .y = 15, .left = 5, .right = 5}; };
    const LabelMap map = withLinesPainted(strokes, {{Line{{at(5), at(35)}}}, {}}, 1, figure).toMap();
    for (int y = 0; y < 30; ++y) {
        EXPECT_EQ(map(10, y), std::abs(y - 15) <= 3 ? figure : unpainted);
        EXPECT_EQ(map(20, y), ground);
    }
}

} // namespace
} // namespace daub::test
