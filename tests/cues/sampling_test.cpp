#include "engine/cues/density/sampling.h"

#include "engine/compute/backend.h"
#include "engine/cpu/cpu_backend.h"
#include "engine/cues/stroke_grid.h"

#include <gmock/gmock.h>

#include <set>

namespace daub::test {
namespace {

using PixelSet = std::set<std::pair<int, int>>;

PixelSet chosenFrom(const LabelStore& scribbles, std::size_t budget) {
    PixelSet pixels;
    for (const Sample& sample : chooseSamples(findStrokes(scribbles.toMap(), 1), budget)) {
        EXPECT_EQ(scribbles.at(sample.pixel), 1);
        pixels.emplace(sample.pixel.x, sample.pixel.y);
    }
    return pixels;
}

TEST(Strokes, PixelsThatTouchAtACornerAreOneStroke) {
    const std::string picture = "1.1..1"
                                "1.1.1."
                                ".1..2."
                                "....1.";
    LabelMap map({6, 4});
    std::ranges::transform(picture, map.values().begin(), [](char c) { return c == '.' ? 0 : c - '0'; });
    using testing::SizeIs;
    EXPECT_THAT(findStrokes(map, 1), testing::ElementsAre(SizeIs(5), SizeIs(2), SizeIs(1)));
}

TEST(Sampling, CoversALongStrokeEvenly) {
    LabelStore scribbles(Size{640, 40});
    scribbles.paint({0, 20}, {640, 20}, 13, 1);
    const PixelSet chosen = chosenFrom(scribbles, 192);
    EXPECT_EQ(chosen.size(), 192U);
    std::set<int> stretches;
    for (const auto& [x, y] : chosen) {
        stretches.insert(x / 16);
    }
    EXPECT_EQ(stretches.size(), 640U / 16);
}

TEST(Sampling, AShortStrokeGetsItsShareWithoutReshufflingTheRest) {
    LabelStore scribbles(Size{600, 400});
    scribbles.paint({100, 150}, {500, 150}, 250, 1);
    const PixelSet before = chosenFrom(scribbles, 192);
    scribbles.paint({300, 280}, {300, 280}, 3, 1);
    int onDot = 0;
    for (const auto& pixel : chosenFrom(scribbles, 192)) {
        onDot += pixel.second > 276 ? 1 : 0;
        EXPECT_TRUE(pixel.second > 276 || before.contains(pixel));
    }
    EXPECT_GE(onDot, 4);
}

TEST(Sampling, ALargeBudgetTakesEveryPixel) {
    LabelStore scribbles(Size{90, 70});
    scribbles.paint({10, 10}, {80, 60}, 7, 1);
    EXPECT_EQ(std::ssize(chosenFrom(scribbles, 100000)), std::ranges::count(scribbles.toMap().values(), 1));
}

TEST(StrokeGrid, ACellTakesItsMostPaintedLabel) {
    const auto backend = makeCpuBackend();
    LabelMap map({8, 3});
    map(2, 2) = 5;
    map(3, 0) = 9;
    map(4, 1) = map(5, 2) = 255;
    StrokeGrid grid(*backend, map.size(), 3);
    grid.update(LabelStore(map));
    const StrokeGrid::Revisions before = grid.revisions();
    EXPECT_TRUE(std::ranges::equal(grid.working().values(), std::array{5, 255, 0}));
    EXPECT_EQ(download(*backend, grid.fullOnDevice()), map);

    map(5, 2) = 9;
    grid.update(LabelStore(map));
    for (const int id : {5, 9, 255}) {
        EXPECT_EQ(grid.revisions()[id] > before[id], id != 5) << id;
    }
    EXPECT_THAT(grid.labels(), testing::ElementsAre(5, 9));
}

} // namespace
} // namespace daub::test
