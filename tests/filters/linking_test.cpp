// Which points become lines, and where those meet.
#include "tests/filters/lines_fixture.h"

namespace daub::test {
namespace {

using testing::IsEmpty;

/// Positions from floats and from doubles that are this near are the same point.
constexpr double samePoint = 1e-4;

class LinkingTest : public LinesFixture {
protected:
    /// Noise has lines that curve, touch, end and leave the image in every way.
    static constexpr StegerSettings keen{.low = 0.004, .high = 0.012};

    std::pair<Grid, LineSet> tangle(unsigned seed, const StegerSettings& settings = keen) {
        const DeviceRaster<float> maps =
            stegerMaps(backend(), toDevice(randomGrid({70, 45}, 1, 0, 1, seed)).view(), settings);
        return {fromDevice(maps.view()), findLines(backend(), maps.view(), settings)};
    }
};

std::vector<int> linesEndingAt(const LineSet& found, const Junction& junction) {
    std::vector<int> ending;
    for (int i = 0; i < std::ssize(found.lines); ++i) {
        const std::vector<LinePoint>& points = found.lines[i].points;
        if (std::min(distanceBetween(points.front(), junction), distanceBetween(points.back(), junction)) ==
            0) {
            ending.push_back(i);
        }
    }
    return ending;
}

bool isJunction(const LineSet& found, const LinePoint& point) {
    return std::ranges::any_of(found.junctions,
                               [&](const Junction& at) { return distanceBetween(at, point) == 0; });
}

const LinePoint* findPoint(const std::vector<Line>& lines, const LinePoint& wanted) {
    for (const Line& line : lines) {
        for (const LinePoint& point : line.points) {
            if (distanceBetween(point, wanted) < samePoint) {
                return &point;
            }
        }
    }
    return nullptr;
}

bool hasSegment(const std::vector<Line>& lines, const LinePoint& a, const LinePoint& b) {
    const auto joins = [&](const LinePoint& p, const LinePoint& q) {
        return std::min(distanceBetween(p, a) + distanceBetween(q, b),
                        distanceBetween(p, b) + distanceBetween(q, a)) < 2 * samePoint;
    };
    return std::ranges::any_of(lines, [&](const Line& line) {
        return std::ranges::adjacent_find(line.points, joins) != line.points.end();
    });
}

/// Arms 3 pixels wide from the middle of the picture to its border, each with a direction in degrees.
Grid drawArms(Size size, std::initializer_list<double> directions) {
    Grid grey(size);
    for (const double degrees : directions) {
        const Grid bar = drawBar(size, {{32, 32}, 3, degrees + 90});
        const Bar across{{32, 32}, 0, degrees};
        grey = tabulate(size, 1, [&](int x, int y, int) {
            return std::max(grey(x, y), across.offsetOf(x, y) > -0.5 ? bar(x, y) : 0);
        });
    }
    return grey;
}

void expectArmsMeet(const LineSet& found, std::size_t arms) {
    ASSERT_EQ(found.lines.size(), arms);
    ASSERT_EQ(found.junctions.size(), 1);
    const Junction& junction = found.junctions.front();
    EXPECT_LT(distanceBetween(junction, Position{32, 32}), 1.5);
    EXPECT_EQ(junction.lines.size(), arms);
    EXPECT_EQ(junction.lines, linesEndingAt(found, junction));
    for (const Line& line : found.lines) {
        EXPECT_NEAR(lengthOf(line), 31.5, 2);
    }
}

TEST_P(LinkingTest, ATeeIsThreeLinesThatEndAtOneJunction) {
    expectArmsMeet(linesIn(drawArms(square, {0, 90, 180})), 3);
}

TEST_P(LinkingTest, ACrossIsFourLinesThatEndAtOneJunction) {
    expectArmsMeet(linesIn(drawArms(square, {0, 90, 180, 270})), 4);
}

TEST_P(LinkingTest, AStrongLineIsFollowedDownToTheLowThreshold) {
    // A bar's strength is 0.147374 times its contrast, which here falls by 0.01 a row.
    const Grid bar = drawBar({40, 100}, {{20, 0}});
    const Grid fading =
        tabulate(bar.size(), 1, [&](int x, int y, int) { return bar(x, y) * (1 - y / 100.0); });
    EXPECT_EQ(onlyLineIn(fading).size(), 92);
    EXPECT_EQ(onlyLineIn(fading, {.low = 0.031}).size(), 79);
}

TEST_P(LinkingTest, ALineThatNeverReachesTheHighThresholdIsLeftOut) {
    const Grid faint = rescaled(drawBar(square, {{32, 0}}), 0.2);
    EXPECT_THAT(linesIn(faint).lines, IsEmpty());
    EXPECT_EQ(onlyLineIn(faint, {.high = 0.029}).size(), 64);
}

TEST_P(LinkingTest, ShortLinesAreLeftOut) {
    Grid grey = drawBar(square, {{45, 0}});
    reference::paste(Grid({3, 14}, 1, 1), {15, 20}, grey);
    EXPECT_EQ(linesIn(grey, {.minLength = 10}).lines.size(), 2);
    EXPECT_NEAR(onlyLineIn(grey, {.minLength = 62.5})[0].x, 45, floatTolerance);
    EXPECT_THAT(linesIn(grey, {.minLength = 63.5}).lines, IsEmpty());
}

TEST_P(LinkingTest, ASpurThatIsLeftOutSplitsNothing) {
    Grid grey = drawArms(square, {0, 180});
    reference::paste(Grid({3, 30}, 1, 0.9), {31, 34}, grey);
    EXPECT_EQ(linesIn(grey).lines.size(), 3);
    EXPECT_NEAR(lengthOf({onlyLineIn(grey, {.minLength = 40})}), 63, 1);
}

TEST_P(LinkingTest, FlatImagesHaveNoLines) {
    for (const Size size : awkwardSizes) {
        const LineSet found = linesIn(Grid(size, 1, 0.7));
        EXPECT_THAT(found.lines, IsEmpty());
        EXPECT_THAT(found.junctions, IsEmpty());
        EXPECT_THAT(linesIn(Grid(size), {.low = 0, .high = 0}).lines, IsEmpty());
    }
}

TEST_P(LinkingTest, SinglePointsAreDropped) {
    EXPECT_THAT(linesIn(drawBar({45, 1}, {{20, 0}})).lines, IsEmpty());
    EXPECT_EQ(onlyLineIn(drawBar({45, 2}, {{20, 0}})).size(), 2);
}

TEST_P(LinkingTest, PointsAndSegmentsInNoiseMatchTheReference) {
    for (unsigned seed = 0; seed < 4; ++seed) {
        StegerSettings settings = keen;
        settings.dark = seed % 2 == 1;
        const auto [maps, found] = tangle(seed, settings);
        const std::vector<Line> traced = reference::traceLines(maps, settings);
        ASSERT_GT(traced.size(), 20);
        for (const Line& line : traced) {
            for (std::size_t i = 1; i < line.points.size(); ++i) {
                EXPECT_TRUE(hasSegment(found.lines, line.points[i - 1], line.points[i]))
                    << "seed " << seed << ": " << line.points[i].x << ", " << line.points[i].y;
            }
        }
        for (const Line& line : found.lines) {
            for (const LinePoint& point : line.points) {
                const LinePoint* twin = findPoint(traced, point);
                ASSERT_NE(twin, nullptr) << "seed " << seed << ": " << point.x << ", " << point.y;
                // An end that is moved onto another line keeps its own strength and normal.
                if (isJunction(found, point)) {
                    continue;
                }
                EXPECT_NEAR(point.strength, twin->strength, 1e-7);
                EXPECT_NEAR(point.normalX * twin->normalY, point.normalY * twin->normalX, floatTolerance);
                EXPECT_NEAR(std::hypot(point.normalX, point.normalY), 1, floatTolerance);
            }
        }
    }
}

TEST_P(LinkingTest, WidthsInNoiseMatchTheReference) {
    for (const auto& [sigma, unblur] : {std::pair{0.8, false}, {1.5, false}, {1.5, true}}) {
        const StegerSettings settings{.sigma = sigma, .low = keen.low, .high = keen.high, .unblur = unblur};
        const auto [maps, found] = tangle(5, settings);
        ASSERT_GT(found.lines.size(), 20);
        for (const Line& line : found.lines) {
            const Line expected = reference::withWidths(line, maps, settings);
            for (std::size_t i = 0; i < line.points.size(); ++i) {
                SCOPED_TRACE(testing::Message()
                             << sigma << ": " << line.points[i].x << ", " << line.points[i].y);
                EXPECT_NEAR(line.points[i].left, expected.points[i].left, 1e-3);
                EXPECT_NEAR(line.points[i].right, expected.points[i].right, 1e-3);
                EXPECT_NEAR(line.points[i].width, expected.points[i].width, 2e-3);
            }
        }
    }
}

TEST_P(LinkingTest, JunctionsInNoiseListExactlyTheLinesThatEndThere) {
    for (const double minLength : {0, 4}) {
        StegerSettings settings = keen;
        settings.minLength = minLength;
        const LineSet found = tangle(6, settings).second;
        ASSERT_GT(found.junctions.size(), 3);
        for (const Junction& junction : found.junctions) {
            EXPECT_GE(junction.lines.size(), 2);
            EXPECT_EQ(junction.lines, linesEndingAt(found, junction));
        }
        for (const Line& line : found.lines) {
            ASSERT_GE(line.points.size(), 2);
            // The least length applies to whole lines, before junctions split them.
            EXPECT_TRUE(lengthOf(line) >= minLength || isJunction(found, line.points.front()) ||
                        isJunction(found, line.points.back()));
            EXPECT_EQ(line.closed, distanceBetween(line.points.front(), line.points.back()) == 0);
            for (const LinePoint& point : std::span(line.points).subspan(1, line.points.size() - 2)) {
                EXPECT_FALSE(isJunction(found, point)) << "a line runs through a junction";
            }
        }
    }
}

DAUB_TEST_ON_BOTH_BACKENDS(LinkingTest);

} // namespace
} // namespace daub::test
