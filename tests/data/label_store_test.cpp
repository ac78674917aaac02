#include "engine/data/label_store.h"

#include "engine/data/strokes.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <random>

namespace daub::test {
namespace {

TEST(LabelStore, ABrushCoversTheAreaOfItsCapsule) {
    LabelStore scribbles(Size{400, 300});
    scribbles.paint({50, 60}, {290, 240}, 30, 4);
    EXPECT_NEAR(std::ranges::count(scribbles.toMap().values(), 4), 300 * 30 + std::numbers::pi * 15 * 15, 30);
}

TEST(LabelStore, FastThinStrokesHaveNoGaps) {
    std::mt19937 random(3);
    std::uniform_real_distribution<double> coordinate(0, 300);
    for (int trial = 0; trial < 100; ++trial) {
        LabelStore scribbles(Size{300, 300});
        const Position from{coordinate(random), coordinate(random)};
        const Position to = trial % 4 == 0 ? from : Position{coordinate(random), coordinate(random)};
        scribbles.paint(from, to, 1 + trial % 3, 1);
        EXPECT_EQ(findStrokes(scribbles.toMap(), 1).size(), 1U);
        EXPECT_EQ(scribbles.at({static_cast<int>(to.x), static_cast<int>(to.y)}), 1);
    }
}

TEST(LabelStore, PaintingOffTheImageIsClipped) {
    LabelStore scribbles(Size{20, 10});
    scribbles.paint({-1e9, -50}, {1e9, -50}, 9, 1);
    EXPECT_THAT(scribbles.labels(), testing::IsEmpty());
    scribbles.paint({-1e6, 5}, {1e6, 5}, 2, 1);
    EXPECT_EQ(std::ranges::count(scribbles.toMap().values(), 1), 40);
}

TEST(LabelStore, ASnapshotKeepsItsPixelsAndFindsTheEdit) {
    LabelStore scribbles(Size{1000, 700});
    scribbles.paint({10, 10}, {900, 600}, 9, 2);
    const LabelStore snapshot = scribbles;
    LabelMap patched = snapshot.toMap();
    scribbles.paint({10, 10}, {900, 600}, 9, 2);
    EXPECT_THAT(scribbles.changesSince(snapshot), testing::IsEmpty());

    scribbles.paint({500, 20}, {700, 40}, 9, 250);
    EXPECT_EQ(snapshot.toMap(), patched);
    std::size_t area = 0;
    for (const Rect& change : scribbles.changesSince(snapshot)) {
        scribbles.read(change, patched.view().crop(change));
        area += change.size().area();
    }
    EXPECT_EQ(patched, scribbles.toMap());
    EXPECT_LT(area, patched.size().area() / 10);
    EXPECT_EQ(LabelStore(patched).toMap(), patched);
}

TEST(LabelStore, ErasingALabelLeavesTheOthers) {
    LabelStore scribbles(Size{300, 200});
    scribbles.paint({0, 50}, {300, 50}, 5, 9);
    const LabelMap expected = scribbles.toMap();
    scribbles.paint({0, 60}, {300, 150}, 5, 3);
    EXPECT_THAT(scribbles.labels(), testing::ElementsAre(3, 9));
    scribbles.eraseLabel(3);
    EXPECT_THAT(scribbles.labels(), testing::ElementsAre(9));
    EXPECT_EQ(scribbles.toMap(), expected);
}

TEST(LabelStore, AHugeStackKeepsWideIdsInTheirOwnSlice) {
    const ObjectStore blank({50'000, 50'000}, 1000);
    ObjectStore objects = blank;
    objects.paint({40'000, 100}, {40'000, 100}, 3, 70'000, 999);
    EXPECT_EQ(objects.at({40'000, 100}, 999), 70'000);
    EXPECT_EQ(objects.at({40'000, 100}, 998), 0);
    EXPECT_THAT(objects.changesSince(blank, 999), testing::SizeIs(1));
    EXPECT_THAT(objects.changesSince(blank, 0), testing::IsEmpty());
    objects.eraseLabel(70'000);
    EXPECT_TRUE(objects == blank);
}

} // namespace
} // namespace daub::test
