#include "engine/cues/preprocessing.h"
#include "tests/reference/grids.h"
#include "tests/support/backend_test.h"

#include <cmath>

namespace daub::test {
namespace {

using reference::tabulate;

class PreprocessingTest : public BackendTest {
protected:
    Grid flattened(const Grid& colour, int passes) {
        DeviceRaster<float> planes = toDevice(colour);
        flatten(backend(), planes.view(), passes);
        return fromDevice(planes.view());
    }

    Grid evened(const Grid& colour, double share) {
        DeviceRaster<float> planes = toDevice(colour);
        correctShading(backend(), planes.view(), share);
        return fromDevice(planes.view());
    }
};

TEST_P(PreprocessingTest, FlatteningMatchesTheReference) {
    for (const Size size : awkwardSizes) {
        const int passes = size.height > 100 ? 1 : 3;
        const Grid colour = randomGrid(size, 2, -2, 3, 1);
        EXPECT_TRUE(near(flattened(colour, passes), reference::flattened(colour, passes), 1e-4));
    }
}

TEST_P(PreprocessingTest, FlatteningTurnsABlurredEdgeIntoAStepAtItsMiddle) {
    const auto edge = [](double blur) {
        return tabulate({40, 9}, 1, [=](int x, int /*y*/, int /*plane*/) {
            return std::erfc((x - 19.5) / blur / std::sqrt(2)) / 2;
        });
    };
    // The two pixels beside the step must end as near their levels as their outer neighbours began.
    EXPECT_TRUE(near(flattened(edge(1), 3), edge(0.001), edge(1)(21, 0)));
    EXPECT_TRUE(near(flattened(edge(0.001), 3), edge(0.001), 1e-5));
}

TEST_P(PreprocessingTest, FlatteningKeepsAThinLineAndRemovesASpeck) {
    const Grid line = tabulate({120, 90}, 1, [](int x, int y, int /*plane*/) { return x == y ? 0.2 : 0; });
    Grid dusty = line;
    dusty(70, 20) = 0.2;
    EXPECT_TRUE(near(flattened(dusty, 3), line, 0.01));
}

TEST_P(PreprocessingTest, ShadingGoesAndRegionsStay) {
    // One region fills a whole side, so a fit to the values rather than the slopes would tilt it.
    const auto lit = [](double strength) {
        return tabulate({307, 229}, 2, [=](int x, int y, int plane) {
            const double u = (x + 0.5) / 307 - 0.5;
            const double v = (y + 0.5) / 229 - 0.5;
            const double shading =
                plane == 0 ? 0.4 * u - 0.3 * u * v : 0.2 * v + 0.5 * (1.0 / 6 - u * u - v * v);
            const bool inside = x < 100 || std::hypot(x - 220, y - 90) < 40;
            return (inside ? 0.8 - 0.5 * plane : 0.2) + strength * shading;
        });
    };
    EXPECT_TRUE(near(evened(lit(0), 1), lit(0), 0.005));
    EXPECT_TRUE(near(evened(lit(1), 1), lit(0), 0.005));
    EXPECT_TRUE(near(evened(lit(1), 0.25), lit(0.75), 0.005));
}

TEST_P(PreprocessingTest, ARampOfAnySizeBecomesItsMean) {
    for (const Size size : awkwardSizes) {
        const Grid ramp = tabulate(size, 1, [&](int x, int y, int /*plane*/) {
            return (x + 0.5) / size.width + (y + 0.5) / size.height;
        });
        EXPECT_TRUE(near(evened(ramp, 1), Grid(size, 1, 1), 1e-3));
    }
}

DAUB_TEST_ON_EVERY_INSTRUCTION_SET(PreprocessingTest);

} // namespace
} // namespace daub::test
