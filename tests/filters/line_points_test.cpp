// Where the points of single lines lie, and how wide they are.
#include "tests/filters/lines_fixture.h"

#include <numbers>

namespace daub::test {
namespace {

class LinePointsTest : public LinesFixture {
protected:
    /// `error` is the distance from the true centre, to either side.
    void expectVerticalBar(double centre, double error, double strength, double width) {
        const std::vector<LinePoint> points = onlyLineIn(drawBar(square, {{centre, 0}}));
        ASSERT_EQ(points.size(), 64);
        const bool downwards = points.front().y < points.back().y;
        for (int row = 0; row < 64; ++row) {
            const LinePoint& point = points[downwards ? row : 63 - row];
            EXPECT_NEAR(point.y, row, floatTolerance);
            EXPECT_NEAR(std::abs(point.x - centre), error, floatTolerance);
            EXPECT_NEAR(point.strength, strength, floatTolerance);
            EXPECT_NEAR(point.width, width, floatTolerance * width);
        }
    }
};

TEST_P(LinePointsTest, ABarOnAPixelCentreIsOneLineWithItsKnownValues) {
    expectVerticalBar(32, 0, 0.147374, 5.0569);
    const double gaussianSlope =
        -2.5 / std::pow(1.5, 3) / std::sqrt(2 * std::numbers::pi) * std::exp(-6.25 / 4.5);
    EXPECT_NEAR(onlyLineIn(drawBar(square, {{32, 0}}))[20].strength, -2 * gaussianSlope, floatTolerance);
}

TEST_P(LinePointsTest, ABarOffCentreIsOneLineWithItsKnownValues) {
    expectVerticalBar(32.3, 0.00052, 0.143582, 5.1220);
    EXPECT_NEAR(onlyLineIn(drawBar(square, {{32.3, 0}}))[20].x, 32.30052, floatTolerance);
}

TEST_P(LinePointsTest, ABarBetweenTwoPixelsIsOneLineWithItsKnownValues) {
    expectVerticalBar(32.5, 0.00985, 0.141055, 5.1374);
}

TEST_P(LinePointsTest, RotatedBarsHaveAccuratePositionsAndNormals) {
    for (const double degrees : {15, 30, 45, -15, -30, -45, 60, 75, 90}) {
        SCOPED_TRACE(degrees);
        const Bar bar{.centre = {32, 32}, .degrees = degrees};
        int inside = 0;
        for (const Line& line : linesIn(drawBar(square, bar)).lines) {
            for (const LinePoint& point : line.points) {
                if (std::min(point.x, point.y) < 10 || std::max(point.x, point.y) > 53) {
                    continue;
                }
                ++inside;
                EXPECT_LT(std::abs(bar.offsetOf(point.x, point.y)), 0.03);
                const double sine = point.normalX * bar.normal().y - point.normalY * bar.normal().x;
                EXPECT_LT(std::asin(std::abs(sine)) * 180 / std::numbers::pi, 0.1);
            }
        }
        EXPECT_GE(inside, 42);
    }
}

TEST_P(LinePointsTest, ARingIsOneClosedLineOfTheRightRadius) {
    for (const Position centre : {Position{32, 32}, {31.5, 31.5}, {31.7, 32.2}}) {
        const LineSet found = linesIn(drawShape(square, [&](double x, double y) {
            return std::abs(distanceBetween(Position{x, y}, centre) - 20) < 2.5;
        }));
        ASSERT_EQ(found.lines.size(), 1);
        EXPECT_THAT(found.junctions, testing::IsEmpty());
        const Line& ring = found.lines.front();
        EXPECT_TRUE(ring.closed);
        EXPECT_EQ(distanceBetween(ring.points.front(), ring.points.back()), 0);
        EXPECT_NEAR(lengthOf(ring), 2 * std::numbers::pi * 20, 1);
        for (const LinePoint& point : ring.points) {
            EXPECT_LT(std::abs(distanceBetween(point, centre) - 20), 0.1);
        }
    }
}

TEST_P(LinePointsTest, NormalsPointToTheRightOnScreen) {
    for (const double degrees : {0, 20, 90, 110}) {
        const std::vector<LinePoint> points =
            onlyLineIn(drawBar(square, {.centre = {32, 32}, .degrees = degrees}));
        for (std::size_t i = 10; i + 10 < points.size(); ++i) {
            const LinePoint& next = points[i + 1];
            const double step = distanceBetween(next, points[i]);
            EXPECT_NEAR(points[i].normalX, -(next.y - points[i].y) / step, 0.1) << degrees;
            EXPECT_NEAR(points[i].normalY, (next.x - points[i].x) / step, 0.1) << degrees;
        }
    }
}

TEST_P(LinePointsTest, EachSideOfALopsidedBarHasItsOwnEdge) {
    // The brighter ground on one side draws the centre towards it, but the edges stay near 29.5 and 34.5.
    const Grid grey = tabulate(square, 1, [](int x, int, int) { return x < 30 ? 0 : x < 35 ? 1 : 0.5; });
    for (const LinePoint& point : onlyLineIn(grey)) {
        EXPECT_GT(point.x, 32.2);
        const auto [west, east] =
            std::minmax({point.x - point.left * point.normalX, point.x + point.right * point.normalX});
        EXPECT_NEAR(west, 29.5, 0.15);
        EXPECT_NEAR(east, 34.5, 0.15);
    }
}

TEST_P(LinePointsTest, DarkLinesAreFoundOnlyWhenAskedFor) {
    const Grid bright = drawBar(square, {{32.3, 0}});
    const std::vector<LinePoint> points = onlyLineIn(rescaled(bright, -1, 1), {.dark = true});
    ASSERT_EQ(points.size(), 64);
    EXPECT_NEAR(points[20].x, 32.30052, floatTolerance);
    EXPECT_NEAR(points[20].strength, 0.143582, floatTolerance);
    EXPECT_NEAR(points[20].width, 5.1220, 1e-4);
    EXPECT_THAT(linesIn(rescaled(bright, -1, 1)).lines, testing::IsEmpty());
    EXPECT_THAT(linesIn(bright, {.dark = true}).lines, testing::IsEmpty());
}

TEST_P(LinePointsTest, UnblurredWidthsRoundToTheTruth) {
    // Smoothing puts each edge at least sigma from the middle, so no blurred width is below 6.
    for (const double width : {5, 7}) {
        const Grid grey = drawBar(square, {.centre = {32, 0}, .width = width});
        const LinePoint blurred = onlyLineIn(grey, {.sigma = 3, .high = 0.02})[20];
        const LinePoint sharp = onlyLineIn(grey, {.sigma = 3, .high = 0.02, .unblur = true})[20];
        EXPECT_NEAR(sharp.width, width, 0.5);
        EXPECT_EQ(sharp.left + sharp.right, blurred.width);
    }
}

TEST_P(LinePointsTest, ALineWithNoEdgeInReachHasNoWidth) {
    const Grid ridge =
        tabulate(square, 1, [](int x, int, int) { return std::exp(-std::pow(x - 32, 2) / 128); });
    for (const bool unblur : {false, true}) {
        const LinePoint point = onlyLineIn(ridge, {.high = 0.012, .unblur = unblur})[20];
        EXPECT_THAT((std::array{point.left, point.right, point.width}), testing::Each(0));
    }
}

TEST_P(LinePointsTest, ALineOnTheBorderIsMeasuredWithItsMirrorImage) {
    for (const double edge : {0, 63}) {
        const Grid grey = drawBar(square, {{edge, 0}});
        for (const bool upright : {true, false}) {
            const std::vector<LinePoint> points = onlyLineIn(upright ? grey : transposed(grey));
            EXPECT_EQ(points.size(), 64);
            for (const LinePoint& point : points) {
                EXPECT_NEAR(upright ? point.x : point.y, edge, floatTolerance);
                EXPECT_NEAR(point.width, 5.0569, 1e-4);
            }
        }
    }
}

DAUB_TEST_ON_BOTH_BACKENDS(LinePointsTest);

} // namespace
} // namespace daub::test
