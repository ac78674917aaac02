#include "gui/tools/areas.h"
#include "gui/tools/cores.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace daub::gui {
namespace {

/// A digit for each label, and a dot for unpainted.
using Rows = std::vector<std::string>;

LabelMap mapOf(const Rows& rows) {
    LabelMap map({static_cast<int>(rows.front().size()), static_cast<int>(rows.size())});
    auto pixel = map.values().begin();
    for (const std::string& row : rows) {
        pixel = std::ranges::transform(row, pixel, [](char c) { return c == '.' ? 0 : c - '0'; }).out;
    }
    return map;
}

Rows rowsOf(const LabelMap& map) {
    Rows rows(map.size().height);
    for (int y = 0; y < map.size().height; ++y) {
        for (int x = 0; x < map.size().width; ++x) {
            rows[y] += map(x, y) == unpainted ? '.' : static_cast<char>('0' + map(x, y));
        }
    }
    return rows;
}

LabelMap polygonMap(const std::vector<Position>& corners, Size size) {
    return withArea(LabelStore(size), polygonArea(corners, size), 1, OldStrokes::Replace).toMap();
}

} // namespace

TEST(PolygonArea, HoldsThePixelsWhoseCentresAreInside) {
    EXPECT_EQ(pixelCount(polygonArea(std::vector<Position>{{5, 5}, {15, 5}, {15, 15}, {5, 15}}, {20, 20})),
              100);
    EXPECT_EQ(rowsOf(polygonMap({{0, 0}, {4.2, 0}, {0, 4.2}}, {5, 4})),
              (Rows{"1111.", "111..", "11...", "1...."}));
    EXPECT_EQ(rowsOf(polygonMap({{0, 0}, {1, 0}, {1, 2}, {3, 2}, {3, 0}, {4, 0}, {4, 3}, {0, 3}}, {5, 3})),
              (Rows{"1..1.", "1..1.", "1111."}));
    EXPECT_EQ(rowsOf(polygonMap({{0.6, 0}, {1.4, 0}, {1.4, 2}, {0.6, 2}}, {2, 2})), (Rows{"..", ".."}));
}

TEST(PolygonArea, IsClippedToTheImageAndHasNoHoleWhereItOverlapsItself) {
    EXPECT_EQ(rowsOf(polygonMap({{-1e12, -9}, {2, -9}, {2, 1e12}, {-1e12, 1e12}}, {3, 2})),
              (Rows{"11.", "11."}));
    EXPECT_EQ(rowsOf(polygonMap({{0, 0}, {2, 0}, {2, 2}, {0, 2}, {0, 0}, {2, 0}, {2, 2}, {0, 2}}, {3, 2})),
              (Rows{"11.", "11."}));
}

TEST(PolygonArea, NeighboursShareNoPixelAndLeaveNone) {
    const LabelMap upper = polygonMap({{0, 0}, {9, 0}, {9, 9}}, {9, 9});
    const LabelMap lower = polygonMap({{0, 0}, {9, 9}, {0, 9}}, {9, 9});
    EXPECT_TRUE(std::ranges::equal(upper.values(), lower.values(), std::not_equal_to()));
}

TEST(PolygonArea, AgreesWithHalfPlanesOnRandomTriangles) {
    std::mt19937 random(7);
    std::uniform_real_distribution<double> coordinate(-10, 40);
    for (int trial = 0; trial < 100; ++trial) {
        std::vector<Position> corners(3);
        std::ranges::generate(corners, [&] { return Position{coordinate(random), coordinate(random)}; });
        LabelMap expected({30, 25});
        for (int y = 0; y < 25; ++y) {
            for (int x = 0; x < 30; ++x) {
                const auto isLeftOf = [&](int side) {
                    const Position a = corners[side];
                    const Position b = corners[(side + 1) % 3];
                    return (b.x - a.x) * (y + 0.5 - a.y) > (b.y - a.y) * (x + 0.5 - a.x);
                };
                expected(x, y) = isLeftOf(0) == isLeftOf(1) && isLeftOf(1) == isLeftOf(2) ? 1 : 0;
            }
        }
        ASSERT_EQ(rowsOf(polygonMap(corners, expected.size())), rowsOf(expected)) << trial;
    }
}

TEST(EnclosedArea, AThinDiagonalOutlineHoldsButAGapDoesNot) {
    Rows rows{".1.1...", "1..1...", "...1...", "..1.1..", ".1...1.", "..1.1..", "...1...", "......."};
    EXPECT_EQ(pixelCount(enclosedArea(LabelStore(mapOf(rows)), {3, 4})), 5);
    EXPECT_EQ(pixelCount(enclosedArea(LabelStore(mapOf(rows)), {0, 0})), 1);
    EXPECT_EQ(pixelCount(connectedArea(mapOf(rows), {3, 6}, Touching::AtSidesOrCorners)), 10);
    rows[6] = ".......";
    EXPECT_TRUE(enclosedArea(LabelStore(mapOf(rows)), {3, 4}).empty());
}

TEST(WithArea, SharesTheTilesThatItLeavesAlone) {
    LabelStore before({1000, 1000});
    before.paint({10, 500}, {990, 500}, 9, 2);
    const LabelStore after =
        withArea(before, {{0, 0, 1}, {500, 10, 990}, {999, 999, 1000}}, 1, OldStrokes::Keep);
    EXPECT_EQ(after.changesSince(before).size(), 2);
    EXPECT_EQ(after.at({999, 999}), 1);
    EXPECT_EQ(after.at({500, 500}), 2);
}

TEST(Cores, LeaveAMarginAtBoundariesButNotAtTheEdgeAndKeepThinParts) {
    EXPECT_EQ(rowsOf(coresOf(mapOf(Rows(3, "1111222222111311111")), 2)), Rows(3, "11....22...1.3..111"));
}

TEST(Cores, EveryRegionKeepsAPixel) {
    std::mt19937 random(3);
    LabelStore blobs(LabelMap({60, 60}, 1, 1));
    const auto anywhere = [&random] { return Position{random() % 600 / 10.0, random() % 600 / 10.0}; };
    for (int i = 0; i < 25; ++i) {
        const Position from = anywhere();
        blobs.paint(from, anywhere(), 1 + i % 12, static_cast<LabelId>(1 + i % 4));
    }
    const LabelMap map = blobs.toMap();
    const LabelMap cores = coresOf(map, 3);
    for (int y = 0; y < 60; ++y) {
        for (int x = 0; x < 60; ++x) {
            ASSERT_TRUE(std::ranges::any_of(connectedArea(map, {x, y}, Touching::AtSides),
                                            [&](const auto& run) {
                                                return std::count(&cores(run.begin, run.y),
                                                                  &cores(run.end - 1, run.y) + 1,
                                                                  map(x, y)) > 0;
                                            }))
                << x << ", " << y;
        }
    }
}

} // namespace daub::gui
