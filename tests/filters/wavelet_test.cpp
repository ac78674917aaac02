#include "engine/filters/wavelet/wavelet.h"
#include "tests/filters/support.h"

#include <random>

namespace daub::test {
namespace {

using enum WaveletFamily;

template <typename T>
constexpr double toleranceOf = std::is_same_v<T, float> ? floatTolerance : 1e-12;

/// Each helper works in floats or doubles, as the type of its first argument says.
class WaveletTest : public BackendTest {
protected:
    template <typename T>
    Grid pyramid(T /*type*/, const Grid& image, WaveletFamily family, int levels) {
        return fetch(waveletTransform<T>(backend(), send<T>(image).view(), family, levels));
    }
    template <typename T>
    Grid fromPyramid(T /*type*/, const Grid& bands, WaveletFamily family, int levels, Size size) {
        return fetch(inverseWaveletTransform<T>(backend(), send<T>(bands).view(), family, levels, size));
    }
    template <typename T>
    Grid separable(T /*type*/, const Grid& volume, WaveletFamily family, PerAxis levels) {
        return fetch(volumeTransform<T>(backend(), send<T>(volume).view(), family, levels));
    }
    template <typename T>
    Grid fromSeparable(T /*type*/, const Grid& bands, WaveletFamily family, PerAxis levels, PerAxis extent) {
        return fetch(inverseVolumeTransform<T>(backend(), send<T>(bands).view(), family, levels, extent));
    }

private:
    template <typename T>
    DeviceRaster<T> send(const Grid& values) {
        if constexpr (std::is_same_v<T, float>) {
            return toDevice(values);
        } else {
            return upload(backend(), values);
        }
    }
    template <typename T>
    Grid fetch(const DeviceRaster<T>& values) {
        return convert<double>(download(backend(), values.view()));
    }
};

/// Calls check(type, tolerance) for floats and for doubles.
template <typename Check>
void inBothPrecisions(Check check) {
    check(float{}, toleranceOf<float>);
    check(double{}, toleranceOf<double>);
}

TEST_P(WaveletTest, SignalsPyramidsAndVolumesEqualPyWaveletsBordersIncluded) {
    for (const WaveletFamily family : {Haar, Cdf97}) {
        const std::string name = family == Haar ? "pywt_haar_" : "pywt_cdf97_";
        SCOPED_TRACE(name);
        inBothPrecisions([&](auto type, double rounding) {
            // The high-pass taps of PyWavelets' bior4.4 sum to -1.4e-12.
            const double tolerance = std::max(rounding, family == Haar ? 0 : 2e-12);
            EXPECT_TRUE(matches(separable(type, oracle("signal"), family, {1, 0, 0}), oracle(name + "signal"),
                                tolerance));
            EXPECT_TRUE(matches(pyramid(type, oracle("tile"), family, 3), oracle(name + "tile"), tolerance));
            EXPECT_TRUE(matches(separable(type, oracle("volume"), family, {3, 2, 1}), oracle(name + "volume"),
                                tolerance));
        });
    }
}

TEST_P(WaveletTest, PyramidsAndTheirInversesMatchTheReference) {
    for (const Size size : filterSizes) {
        const Grid image = randomGrid(size, size.height > 40 ? 1 : 2, 0, 1, 2);
        for (const WaveletFamily family : {Haar, Cdf97}) {
            for (const int levels : {0, 1, 3, 16}) {
                SCOPED_TRACE(describe(size) + ", levels " + std::to_string(levels));
                const Grid expected = reference::waveletPyramid(image, family, levels);
                // Not the transform of anything, so that the padding's coefficients count too.
                const Grid bands = randomGrid(expected.size(), image.count(), -1, 1, 3);
                const Grid inverse =
                    block(reference::inverseWaveletPyramid(bands, family, cappedLevels(levels, size)),
                          {0, 0, size.width, size.height});
                inBothPrecisions([&](auto type, double tolerance) {
                    EXPECT_TRUE(matches(pyramid(type, image, family, levels), expected, tolerance));
                    EXPECT_TRUE(matches(fromPyramid(type, bands, family, levels, size), inverse, tolerance));
                });
            }
        }
    }
}

TEST_P(WaveletTest, AVolumeCanBeDeeperThanAGridOfBlocksIsTall) {
    const Grid volume = randomGrid({2, 2}, 70'001, 0, 1, 4);
    EXPECT_TRUE(matches(separable(double{}, volume, Cdf97, {1, 1, 2}),
                        reference::waveletVolume(volume, Cdf97, {1, 1, 2}), 1e-12));
}

TEST_P(WaveletTest, VolumesMatchTheReference) {
    for (const PerAxis extent : {PerAxis{1, 1, 1},
                                 {1, 1, 9},
                                 {2, 3, 2},
                                 {1, 37, 3},
                                 {45, 1, 5},
                                 {19, 13, 11},
                                 {130, 33, 2},
                                 {258, 3, 4},
                                 {5, 6, 34}}) {
        const Grid volume = randomGrid({extent.x, extent.y}, extent.z, 0, 1, 4);
        for (const WaveletFamily family : {Haar, Cdf97}) {
            for (const PerAxis levels :
                 {PerAxis{0, 0, 0}, {2, 0, 0}, {0, 2, 0}, {0, 0, 2}, {1, 2, 3}, {16, 16, 16}}) {
                const Grid expected =
                    reference::waveletVolume(volume, family, {levels.x, levels.y, levels.z});
                inBothPrecisions([&](auto type, double tolerance) {
                    EXPECT_TRUE(matches(separable(type, volume, family, levels), expected, tolerance))
                        << describe(volume.size()) << " x " << extent.z << ", levels " << levels.x << ' '
                        << levels.y << ' ' << levels.z;
                });
            }
        }
    }
}

TEST_P(WaveletTest, RoundTripsRestoreTheInput) {
    for (unsigned seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
        const PerAxis extent{1 + below(140), 1 + below(40), 1 + below(6)};
        const PerAxis levels{below(8), below(6), below(4)};
        const WaveletFamily family = seed % 2 == 0 ? Haar : Cdf97;
        const Grid input = randomGrid({extent.x, extent.y}, extent.z, 0, 1, seed);
        inBothPrecisions([&](auto type, double tolerance) {
            const Grid flat = pyramid(type, input, family, levels.x);
            EXPECT_TRUE(matches(fromPyramid(type, flat, family, levels.x, input.size()), input, tolerance));
            const Grid deep = separable(type, input, family, levels);
            EXPECT_TRUE(matches(fromSeparable(type, deep, family, levels, extent), input, tolerance));
        });
    }
}

TEST_P(WaveletTest, CoefficientsOfTheWrongSizeAreRefused) {
    const Grid bands({20, 16}, 3);
    EXPECT_THAT([&] { fromPyramid(float{}, bands, Haar, 3, {20, 13}); }, failsNaming("20 x 16", "24 x 16"));
    EXPECT_THAT(([&] {
                    fromSeparable(double{}, bands, Cdf97, {2, 2, 1}, {20, 16, 3});
                }),
                failsNaming("20 x 16 x 3", "20 x 16 x 4"));
}

DAUB_TEST_ON_EVERY_INSTRUCTION_SET(WaveletTest);

TEST(WaveletLevelsTest, AreCappedByTheShorterSide) {
    EXPECT_EQ(cappedLevels(3, 1), 0);
    EXPECT_EQ(cappedLevels(3, 7), 2);
    EXPECT_EQ(cappedLevels(3, 8), 3);
    EXPECT_EQ(cappedLevels(3, 1000), 3);
    EXPECT_EQ(cappedLevels(16, Size{307, 31}), 4);
    EXPECT_EQ(cappedLevels(16, Size{32, 229}), 5);
}

} // namespace
} // namespace daub::test
