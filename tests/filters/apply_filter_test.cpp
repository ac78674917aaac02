#include "engine/filters/filter.h"
#include "engine/filters/filter_input.h"
#include "engine/filters/filter_result.h"
#include "engine/filters/hmax/hmax.h"
#include "tests/filters/drawings.h"
#include "tests/filters/support.h"

#include <cmath>

namespace daub::test {
namespace {

constexpr Size blobImageSize{191, 170};
constexpr Position blobCentre{107, 82};

class ApplyFilterTest : public BackendTest {
protected:
    FilterResult apply(const Grid& input, const Filter& family, const FilterSettings& settings = {},
                       const Monitor& monitor = unwatched) {
        return applyFilter(backend(), toDevice(input), family, settings, monitor);
    }

    /// The centre of mass of all that differs from the result's corner must lie on the blob.
    void expectTheBlobInPlace(const Filter& family, const FilterSettings& settings, double pixels) {
        const Grid blob = tabulate(blobImageSize, 1, [](int x, int y, int) {
            return 0.3 +
                   0.7 * std::exp(-(std::pow(x - blobCentre.x, 2) + std::pow(y - blobCentre.y, 2)) / 32);
        });
        const FilterResult result = apply(blob, family, settings);
        EXPECT_EQ(result.imageSize, blobImageSize);
        const Raster<float>& values = result.values;
        double mass = 0;
        Position moment;
        for (int y = 0; y < values.size().height; ++y) {
            for (int x = 0; x < values.size().width; ++x) {
                const double weight = std::abs(values(x, y) - values(0, 0));
                mass += weight;
                moment = {moment.x + weight * x, moment.y + weight * y};
            }
        }
        const Placement& placement = result.placement;
        EXPECT_NEAR(placement.originX + placement.stepX * moment.x / mass, blobCentre.x, pixels)
            << result.caption;
        EXPECT_NEAR(placement.originY + placement.stepY * moment.y / mass, blobCentre.y, pixels)
            << result.caption;
    }
};

Grid lumaOf(const Grid& colour) {
    return tabulate(colour.size(), 1, [&](int x, int y, int) {
        return 0.299 * colour(x, y, 0) + 0.587 * colour(x, y, 1) + 0.114 * colour(x, y, 2);
    });
}

TEST_P(ApplyFilterTest, ResultsOfTheLinearFiltersLieOverTheirSource) {
    for (const Axes axes : {Axes::Both, Axes::X, Axes::Y}) {
        for (const bool decimate : {false, true}) {
            expectTheBlobInPlace(filterNamed("lowpass"),
                                 {LowPassSettings{.axes = axes, .decimate = decimate, .levels = 3}}, 0.05);
        }
    }
    expectTheBlobInPlace(filterNamed("wavelet"), {WaveletSettings{.result = WaveletResult::Denoised}}, 0.05);
    expectTheBlobInPlace(filterNamed("steger"), {}, 0.05);
}

TEST_P(ApplyFilterTest, LayersOfHmaxLieOverTheirSource) {
    const auto blank = std::make_shared<FilterBank>(bankOf({Grid({4, 4}, 4)}));
    for (const int scale : {0, 3, 6}) {
        const auto expectInPlace = [&](HmaxLayer layer, double pixels) {
            expectTheBlobInPlace(
                filterNamed("hmax"),
                {HmaxSettings{.layer = layer, .scale = scale, .sigma = 2, .prototypes = blank}}, pixels);
        };
        expectInPlace(HmaxLayer::C0, 0.1);
        expectInPlace(HmaxLayer::S1, 0.25);
        // Pooling lays the coarser scale over the finer by whole indices, which is right to half a stride.
        for (const HmaxLayer layer : {HmaxLayer::C1, HmaxLayer::S2, HmaxLayer::Likeness, HmaxLayer::C2}) {
            expectInPlace(layer, 1.5);
        }
    }
}

TEST_P(ApplyFilterTest, SmoothingAndDenoisingKeepColourAndTheRestReadLuma) {
    const Grid colour = randomGrid({37, 26}, 3, 0, 1, 1);
    const auto values = [&](const Filter& family, const FilterSettings& settings) {
        return convert<double>(apply(colour, family, settings).values);
    };
    EXPECT_TRUE(matches(values(filterNamed("lowpass"), {}), reference::lowPass(colour, {})));
    EXPECT_TRUE(matches(
        values(filterNamed("wavelet"), {WaveletSettings{.result = WaveletResult::Denoised, .threshold = 0}}),
        colour));
    EXPECT_TRUE(matches(values(filterNamed("wavelet"), {}),
                        reference::waveletPyramid(lumaOf(colour), WaveletFamily::Haar, 3)));
    EXPECT_TRUE(matches(values(filterNamed("hmax"), {HmaxSettings{.layer = HmaxLayer::S1}}),
                        reference::s1(lumaOf(colour), reference::gabors())));
    const FilterResult ridge = apply(colour, filterNamed("steger"), {StegerSettings{.map = StegerMap::Rxy}});
    EXPECT_TRUE(
        matches(planesOf(convert<double>(ridge.values), ridge.shownPlane),
                planesOf(reference::stegerMaps(lumaOf(colour), {}), static_cast<int>(StegerMap::Rxy))));
}

TEST_P(ApplyFilterTest, ResultsCarryTheirLinesAndScores) {
    const Grid bar = drawBar({64, 64}, {{32, 0}});
    EXPECT_EQ(apply(bar, filterNamed("steger")).lines.value_or(LineSet{}).lines.size(), 1);
    const FilterResult scored =
        apply(bar, filterNamed("hmax"), {HmaxSettings{.layer = HmaxLayer::C2, .prototypeCount = 6}});
    ASSERT_NE(scored.prototypes, nullptr);
    EXPECT_EQ(scored.prototypes->count(), 6);
    EXPECT_THAT(scored.c2,
                testing::AllOf(testing::SizeIs(6), testing::Each(testing::FloatNear(1, floatTolerance))));
}

TEST_P(ApplyFilterTest, TinyImagesGiveFiniteValuesAndAnOpaquePicture) {
    for (const Size size : {Size{1, 1}, Size{1, 37}, Size{45, 1}, Size{2, 3}}) {
        for (const auto& [family, settings] :
             {std::pair<const Filter&, FilterSettings>{filterNamed("lowpass"),
                                                       {LowPassSettings{.levels = 4, .pyramid = true}}},
              {filterNamed("wavelet"), {}},
              {filterNamed("wavelet"), {WaveletSettings{.result = WaveletResult::Denoised}}},
              {filterNamed("wavelet"), {WaveletSettings{.result = WaveletResult::Deviation}}},
              {filterNamed("steger"), {}}}) {
            const FilterResult result = apply(randomGrid(size, 3, 0, 1, 2), family, settings);
            EXPECT_TRUE(
                std::ranges::all_of(result.values.values(), [](float v) { return std::isfinite(v); }));
            const Raster<Rgba> picture = drawFilterResult(result);
            EXPECT_EQ(picture.size(), result.values.size());
            EXPECT_TRUE(std::ranges::all_of(picture.values(), [](Rgba pixel) { return pixel.alpha == 255; }));
        }
        EXPECT_THAT([&] { apply(Grid(size), filterNamed("hmax")); }, failsNaming("too small"));
    }
}

TEST_P(ApplyFilterTest, LongWorkReportsProgressAndCanBeCancelledAtEveryReport) {
    struct Cancelled {};
    const Grid grey = randomGrid({64, 50}, 1, 0, 1, 3);
    const FilterSettings settings{HmaxSettings{.layer = HmaxLayer::C2, .prototypeCount = 70}};
    for (const Filter& family : {filterNamed("steger"), filterNamed("hmax")}) {
        std::vector<double> shares;
        const FilterResult whole =
            apply(grey, family, settings, [&](double share) { shares.push_back(share); });
        ASSERT_GE(shares.size(), 2);
        EXPECT_TRUE(std::ranges::is_sorted(shares)) << testing::PrintToString(shares);
        EXPECT_GE(shares.front(), 0);
        EXPECT_LE(shares.back(), 1);
        for (std::size_t last = 0; last < shares.size(); ++last) {
            std::size_t calls = 0;
            const auto cancel = [&](double) {
                if (calls++ == last) {
                    throw Cancelled{};
                }
            };
            EXPECT_THROW(apply(grey, family, settings, cancel), Cancelled);
            EXPECT_EQ(calls, last + 1);
        }
        const FilterResult afterwards = apply(grey, family, settings);
        EXPECT_EQ(afterwards.values, whole.values);
        EXPECT_EQ(afterwards.c2, whole.c2);
    }
}

TEST_P(ApplyFilterTest, InputsAreColourOrTheMeanAndOnlyOddRangesAreStretched) {
    const auto inputOf = [&](const Grid& samples, Contrast contrast) {
        return fromDevice(
            filterInput(backend(), {convert<float>(samples), ColourModel::Channels}, contrast).view());
    };
    const Grid colour = randomGrid({37, 26}, 3, 0, 0.6, 4);
    EXPECT_TRUE(matches(inputOf(colour, Contrast::StretchedIfOdd), colour));
    const Grid grey = randomGrid({37, 26}, 1, 0, 1, 5);
    EXPECT_TRUE(
        matches(inputOf(stacked({grey, rescaled(grey, 0.5)}), Contrast::AsStored), rescaled(grey, 0.75)));
    for (const Grid& odd : {rescaled(grey, 1 / 16.0), rescaled(grey, 3000, -1000)}) {
        EXPECT_TRUE(matches(inputOf(odd, Contrast::AsStored), odd));
        EXPECT_TRUE(near(inputOf(odd, Contrast::StretchedIfOdd), grey, 0.02));
    }
}

DAUB_TEST_ON_BOTH_BACKENDS(ApplyFilterTest);

TEST(FilterPictureTest, RoundingErrorIsNotStretchedIntoSight) {
    FilterResult result;
    result.values = Raster<float>({8, 8});
    std::fill_n(result.values.values().begin() + 32, 16, 3e-8F);
    result.waveletLevels = 1;
    for (const Shading shading : {Shading::SubBands, Shading::Stretched}) {
        result.shading = shading;
        EXPECT_EQ(drawFilterResult(result), Raster<Rgba>({8, 8}, 1, {0, 0, 0, 255}));
    }
}

} // namespace
} // namespace daub::test
