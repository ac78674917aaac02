#include "engine/filters/low_pass/low_pass.h"
#include "tests/filters/support.h"

namespace daub::test {
namespace {

constexpr std::array everyTaps{LowPassTaps::Three, LowPassTaps::Five, LowPassTaps::Nine};

class LowPassTest : public BackendTest {
protected:
    Grid smooth(const Grid& image, const LowPassSettings& settings = {}) {
        return fromDevice(lowPass(backend(), toDevice(image).view(), settings).view());
    }
};

TEST_P(LowPassTest, EqualsScipysCorrelationDividedByThatOfOnes) {
    const Grid image = oracle("image");
    EXPECT_TRUE(matches(smooth(image, {.taps = LowPassTaps::Three}), oracle("scipy_low_pass_3")));
    EXPECT_TRUE(matches(smooth(image), oracle("scipy_low_pass_5")));
    EXPECT_TRUE(matches(smooth(image, {.taps = LowPassTaps::Nine}), oracle("scipy_low_pass_9")));
}

TEST_P(LowPassTest, DecimatedFiveTapsEqualOpenCvsPyrDownAwayFromTheBorder) {
    const Grid ours = smooth(oracle("image"), {.decimate = true});
    ASSERT_EQ(ours.size(), (Size{18, 13}));
    EXPECT_TRUE(matches(interior(ours, 1), interior(block(oracle("opencv_pyr_down"), {0, 0, 18, 13}), 1)));
}

TEST_P(LowPassTest, EveryOptionMatchesTheReference) {
    for (const Size size : filterSizes) {
        const Grid image = randomGrid(size, size.height > 40 ? 1 : 3, 0, 1, 2);
        for (const LowPassTaps taps : everyTaps) {
            for (const Axes axes : {Axes::Both, Axes::X, Axes::Y}) {
                for (const bool decimate : {false, true}) {
                    const LowPassSettings settings{.taps = taps, .axes = axes, .decimate = decimate};
                    EXPECT_TRUE(matches(smooth(image, settings), reference::lowPass(image, settings)))
                        << describe(size) << ", taps " << static_cast<int>(taps) << ", axes "
                        << static_cast<int>(axes) << ", decimate " << decimate;
                }
            }
        }
    }
}

TEST_P(LowPassTest, LevelsRepeatThePassEvenOnceAnAxisIsSpent) {
    for (const Size size : filterSizes) {
        const Grid image = randomGrid(size, 2, 0, 1, 3);
        for (const LowPassSettings& settings : {LowPassSettings{.levels = 3},
                                                {.decimate = true, .levels = 6},
                                                {.axes = Axes::Y, .decimate = true, .levels = 2}}) {
            EXPECT_TRUE(matches(smooth(image, settings), reference::lowPass(image, settings)))
                << describe(size);
        }
    }
}

TEST_P(LowPassTest, ThePyramidPutsItsLevelsSideBySideOnZeros) {
    const Grid image = randomGrid({45, 30}, 3, 0, 1, 4);
    Grid expected({45 + 22 + 11 + 5, 30}, 3);
    int left = 0;
    for (int levels = 0; levels <= 3; ++levels) {
        const Grid level = reference::lowPass(image, {.decimate = true, .levels = levels});
        reference::paste(level, {left, 0}, expected);
        left += level.size().width;
    }
    EXPECT_TRUE(matches(fromDevice(lowPassPyramid(backend(), toDevice(image).view(), {.levels = 3}).view()),
                        expected));
}

DAUB_TEST_ON_EVERY_INSTRUCTION_SET(LowPassTest);

} // namespace
} // namespace daub::test
