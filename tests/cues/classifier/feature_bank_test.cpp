#include "engine/cues/classifier/feature_bank.h"
#include "tests/reference/grids.h"
#include "tests/support/backend_test.h"

namespace daub::test {
namespace {

class FeatureBankTest : public BackendTest {
protected:
    /// Wide enough that no filter at its middle reaches the edge.
    static constexpr int reach = 70;

    template <typename Surface>
    void filter(Surface surface) {
        const Grid picture = reference::tabulate({2 * reach + 1, 2 * reach + 1}, 1, [&](int x, int y, int) {
            return surface(x - reach, y - reach);
        });
        mBank = FeatureBank(backend(), toDevice(picture).view(), false, 0);
        mValues = fromDevice(mBank.planes.view());
    }

    double atMiddle(BankPlane::Kind kind, int scale, int eigenvalue = 0) {
        return mValues(reach, reach, mBank.indexOf({kind, 0, scale}) + eigenvalue);
    }

    /// The three taps have the variance 1/2, and five that are s apart add s squared.
    static double varianceAt(int scale) { return 0.5 + (std::pow(4, scale) - 1) / 3; }

private:
    FeatureBank mBank;
    Grid mValues;
};

// The deviations are stored with four digits.
constexpr double bankPrecision = 1e-3;

TEST_P(FeatureBankTest, ARampHasItsSlopeAtEveryScale) {
    using enum BankPlane::Kind;
    filter([](int x, int y) { return 0.5 + 0.003 * x - 0.004 * y; });
    for (int scale = 0; scale < 5; ++scale) {
        const double slope = 0.005 * std::sqrt(varianceAt(scale));
        EXPECT_NEAR(atMiddle(Gaussian, scale), 0.5, 1e-6);
        EXPECT_NEAR(atMiddle(Slope, scale), slope, bankPrecision * slope);
        EXPECT_NEAR(atMiddle(Curvature, scale), 0, 1e-5);
        if (scale < 4) {
            EXPECT_NEAR(atMiddle(Structure, scale), slope, bankPrecision * slope);
        }
    }
}

TEST_P(FeatureBankTest, ATurnedSaddleHasItsCurvaturesAtEveryScale) {
    using enum BankPlane::Kind;
    filter([](int x, int y) {
        return 3e-3 * std::pow(0.6 * x + 0.8 * y, 2) - 1e-3 * std::pow(0.8 * x - 0.6 * y, 2);
    });
    for (int scale = 0; scale < 5; ++scale) {
        const double unit = 1e-3 * varianceAt(scale);
        EXPECT_NEAR(atMiddle(Gaussian, scale), 2 * unit, bankPrecision * unit);
        EXPECT_NEAR(atMiddle(Curvature, scale, 0), 6 * unit, 6 * bankPrecision * unit);
        EXPECT_NEAR(atMiddle(Curvature, scale, 1), -2 * unit, 6 * bankPrecision * unit);
    }
}

TEST_P(FeatureBankTest, EveryPlaneIsWrittenForAnySizeAndChannels) {
    for (const Size size : awkwardSizes) {
        for (const int channels : {1, 2, 3, 7}) {
            const FeatureBank bank(backend(), toDevice(Grid(size, channels, 0.25)).view(), false, 0);
            const Grid expected = reference::tabulate(size, bank.planes.count(), [&](int, int, int plane) {
                return bank.layout[plane].isLevel() ? 0.25 : 0;
            });
            EXPECT_TRUE(near(fromDevice(bank.planes.view()), expected, 1e-5)) << channels;
        }
    }
}

DAUB_TEST_ON_BOTH_BACKENDS(FeatureBankTest);

} // namespace
} // namespace daub::test
