#include "engine/filters/steger/steger.h"
#include "tests/filters/support.h"

#include <cmath>

namespace daub::test {
namespace {

constexpr std::array kernelSigmas{0.3, 1.0, 1.5, 4.2, 50.0};

TEST(GaussianKernelTest, TapsAtUnitScaleHaveTheirKnownValues) {
    const auto tap = [](int order, int j) {
        const std::vector<double> kernel = gaussianKernel(1, order);
        return kernel[kernel.size() / 2 + j];
    };
    EXPECT_NEAR(tap(0, 0), 0.382925, 5e-7);
    EXPECT_NEAR(tap(1, 1), -0.222548, 5e-7);
    EXPECT_NEAR(tap(2, 0), -0.352065, 5e-7);
}

TEST(GaussianKernelTest, EveryTapMatchesTheReference) {
    for (const double sigma : kernelSigmas) {
        for (int order = 0; order < 3; ++order) {
            EXPECT_THAT(
                gaussianKernel(sigma, order),
                testing::Pointwise(testing::DoubleNear(1e-12), reference::gaussianKernel(sigma, order)));
        }
    }
}

class StegerMapsTest : public BackendTest {
protected:
    Grid mapsOf(const Grid& grey, const StegerSettings& settings = {}) {
        return fromDevice(stegerMaps(backend(), toDevice(grey).view(), settings).view());
    }

    void expectTheReference(Size size, const StegerSettings& settings) {
        constexpr double tolerance = 2e-6;
        const Grid grey = randomGrid(size, 1, 0, 1, 1);
        const Grid actual = mapsOf(grey, settings);
        Grid expected = reference::stegerMaps(grey, settings);
        ASSERT_EQ(actual.size(), size);
        // Where the eigenvalues are opposite, rounding decides between their magnitude and no strength.
        const auto strength = [&](int x, int y, int) {
            const auto at = [&](StegerMap map) { return expected(x, y, static_cast<int>(map)); };
            if (std::abs(at(StegerMap::Rxx) + at(StegerMap::Ryy)) > tolerance / 2) {
                return at(StegerMap::Strength);
            }
            return actual(x, y) == 0 ? 0 : std::hypot(at(StegerMap::Rxx), at(StegerMap::Rxy));
        };
        reference::paste(tabulate(size, 1, strength), {}, expected);
        EXPECT_TRUE(matches(actual, expected, tolerance)) << "sigma " << settings.sigma;
    }
};

TEST_P(StegerMapsTest, DerivativesEqualScipysMirroredConvolution) {
    EXPECT_TRUE(matches(planesOf(mapsOf(oracle("image")), 1, 5), oracle("scipy_derivatives")));
}

TEST_P(StegerMapsTest, MatchTheReferenceAtEverySize) {
    for (const Size size : filterSizes) {
        expectTheReference(size, {});
    }
}

TEST_P(StegerMapsTest, MatchTheReferenceAtEveryScaleAndPolarity) {
    for (const double sigma : {0.3, 0.8, 2.0, 3.0, 4.2, 9.0, 50.0}) {
        for (const Size size : {Size{1, 5}, Size{2, 3}, Size{134, 35}}) {
            expectTheReference(size, {.sigma = sigma, .dark = sigma < 2.5});
        }
    }
}

DAUB_TEST_ON_EVERY_INSTRUCTION_SET(StegerMapsTest);

} // namespace
} // namespace daub::test
