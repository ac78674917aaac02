#include "engine/filters/wavelet/wavelet_bands.h"
#include "tests/filters/support.h"

#include <cmath>
#include <numeric>
#include <random>

namespace daub::test {
namespace {

class WaveletBandsTest : public BackendTest {
protected:
    Grid denoised(const Grid& image, const WaveletSettings& settings) {
        return fromDevice(denoise(backend(), toDevice(image).view(), settings).view());
    }
    double noiseOf(const Grid& details) { return estimateNoise(backend(), toDevice(details).view()); }
};

Grid withNoise(Grid grid, double deviation, unsigned seed) {
    std::mt19937 random(seed);
    std::normal_distribution<double> noise(0, deviation);
    std::ranges::for_each(grid.values(), [&](double& value) { value += noise(random); });
    return grid;
}

Grid gentleWaves(Size size) {
    return tabulate(size, 1,
                    [](int x, int y, int) { return 0.5 + 0.3 * std::sin(x / 17.0) * std::cos(y / 13.0); });
}

TEST(SubBandsTest, RunFromTheFinestDetailsToTheApproximation) {
    std::vector<std::array<int, 5>> bands;
    for (const auto& [area, level] : subBands({24, 16}, 2)) {
        bands.push_back({area.x, area.y, area.width, area.height, level});
    }
    const std::vector<std::array<int, 5>> expected{{12, 0, 12, 8, 1}, {0, 8, 12, 8, 1}, {12, 8, 12, 8, 1},
                                                   {6, 0, 6, 4, 2},   {0, 4, 6, 4, 2},  {6, 4, 6, 4, 2},
                                                   {0, 0, 6, 4, 2}};
    EXPECT_EQ(bands, expected);
}

TEST_P(WaveletBandsTest, TheNoiseEstimateIsTheMedianMagnitudeOverThatOfAUnitGaussian) {
    const Grid details = gridOf({7, 1}, {0.1, -0.9, 0.02, -0.2, 5, 0, 0.3});
    EXPECT_NEAR(noiseOf(details), 0.2 / 0.67449, 1e-4);
    EXPECT_EQ(noiseOf(Grid({9, 4})), 0);
}

TEST_P(WaveletBandsTest, TheNoiseEstimateFindsTheDeviationDespiteEdges) {
    for (const double deviation : {0.001, 0.05}) {
        Grid details = withNoise(Grid({153, 114}), deviation, 1);
        reference::paste(Grid({1, 114}, 1, 0.9), {70, 0}, details);
        EXPECT_NEAR(noiseOf(details), deviation, 0.03 * deviation);
    }
}

TEST_P(WaveletBandsTest, TheNoiseEstimateHoldsForALargeBand) {
    EXPECT_NEAR(noiseOf(withNoise(Grid({613, 451}), 0.05, 7)), 0.05, 0.001);
}

TEST_P(WaveletBandsTest, DenoisingWithNoThresholdOrNoLevelsChangesNothing) {
    for (const Size size : filterSizes) {
        const Grid image = randomGrid(size, 2, 0, 1, 3);
        EXPECT_TRUE(matches(denoised(image, {.family = WaveletFamily::Cdf97, .threshold = 0}), image));
        EXPECT_TRUE(matches(denoised(image, {.threshold = 0, .shrinkage = Shrinkage::Hard}), image));
        EXPECT_TRUE(matches(denoised(image, {.levels = 0}), image));
    }
}

TEST_P(WaveletBandsTest, DenoisingShrinksEachPlanesDetailsByItsOwnNoise) {
    const Grid clean = gentleWaves({43, 28});
    const Grid noisy = stacked({withNoise(clean, 0.02, 4), withNoise(clean, 0.1, 5)});
    for (const Shrinkage shrinkage : {Shrinkage::Soft, Shrinkage::Hard}) {
        const WaveletSettings settings{
            .family = WaveletFamily::Cdf97, .levels = 2, .threshold = 1.5, .shrinkage = shrinkage};
        const Grid bands = reference::waveletPyramid(noisy, settings.family, 2);
        const Grid diagonal = block(bands, {22, 14, 22, 14});
        const std::array noise{noiseOf(planesOf(diagonal, 0)), noiseOf(planesOf(diagonal, 1))};
        const Grid shrunk = tabulate(bands.size(), 2, [&](int x, int y, int plane) {
            const double value = bands(x, y, plane);
            const double limit = x < 11 && y < 7 ? 0 : settings.threshold * noise[plane];
            const double kept = shrinkage == Shrinkage::Hard ? value : value - std::copysign(limit, value);
            return std::abs(value) > limit ? kept : 0;
        });
        EXPECT_TRUE(
            matches(denoised(noisy, settings),
                    block(reference::inverseWaveletPyramid(shrunk, settings.family, 2), {0, 0, 43, 28})));
    }
}

/// The mean and the deviation in a window that the band's border cuts off.
Grid windowStatistics(const Grid& band, int radius) {
    return tabulate(band.size(), 2, [&](int x, int y, int plane) {
        const Grid window =
            block(band, Rect{x - radius, y - radius, 2 * radius + 1, 2 * radius + 1}.clippedTo(band.size()));
        const auto count = static_cast<double>(window.values().size());
        const double mean = std::accumulate(window.values().begin(), window.values().end(), 0.0) / count;
        return plane == 0 ? mean : std::sqrt(energyOf(rescaled(window, 1, -mean)) / count);
    });
}

TEST_P(WaveletBandsTest, StatisticsStayWithinEachBand) {
    for (const auto& [size, levels, radius] : {std::tuple{Size{1, 1}, 0, 3},
                                               {Size{2, 2}, 1, 1},
                                               {Size{45, 1}, 0, 2},
                                               {Size{136, 40}, 3, 3},
                                               {Size{36, 20}, 2, 64}}) {
        // The approximation has a large mean and a small deviation, which a sum of squares would lose.
        const Grid bands =
            reference::waveletPyramid(randomGrid(size, 1, 0.9, 1, 6), WaveletFamily::Haar, levels);
        Grid expected(size, 2);
        for (const SubBand& band : subBands(size, levels)) {
            reference::paste(windowStatistics(block(bands, band.area), radius), {band.area.x, band.area.y},
                             expected);
        }
        EXPECT_TRUE(matches(
            fromDevice(bandStatistics(backend(), toDevice(bands).view(), levels, radius).view()), expected));
    }
}

DAUB_TEST_ON_BOTH_BACKENDS(WaveletBandsTest);

} // namespace
} // namespace daub::test
