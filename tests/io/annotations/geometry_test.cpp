#include "engine/io/annotations/geometry/outlines.h"
#include "tests/io/annotations/fixture.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace daub::test {
namespace {

using io::exports::findRegions;
using io::exports::OutlineTracer;
using io::exports::Region;
using io::exports::Ring;
using io::exports::Vertices;
using testing::ElementsAre;

LabelMap maskOfRegion(const Region& region, Size size) {
    LabelMap mask(size);
    forEachPixel(region, [&](int x, int y) { ++mask(x, y); });
    return mask;
}

void flood(const LabelMap& labels, Point from, LabelId id, LabelMap& mask) {
    if (labels.size().contains(from) && labels(from.x, from.y) == id && mask(from.x, from.y) == 0) {
        mask(from.x, from.y) = 1;
        for (int neighbour = 0; neighbour < 9; ++neighbour) {
            flood(labels, {from.x + neighbour % 3 - 1, from.y + neighbour / 3 - 1}, id, mask);
        }
    }
}

/// How often the rings go clockwise round each pixel's centre.
LabelMap windingNumbers(const std::vector<Ring>& rings, Size size) {
    LabelMap turns(size);
    for (const Ring& ring : rings) {
        for (std::size_t index = 0; index < ring.size(); ++index) {
            const Point from = ring[index];
            const Point to = ring[(index + 1) % ring.size()];
            EXPECT_TRUE((from.x == to.x) != (from.y == to.y));
            for (int y = std::min(from.y, to.y); y < std::max(from.y, to.y); ++y) {
                for (int x = 0; x < from.x; ++x) {
                    turns(x, y) += to.y > from.y ? 1 : -1;
                }
            }
        }
    }
    return turns;
}

TEST(Regions, AreWhatAFloodFillFindsAndCoverAllButTheBackground) {
    for (int seed = 0; seed < 200; ++seed) {
        const LabelMap labels = randomMap(seed);
        std::size_t covered = std::ranges::count(labels.values(), 3);
        for (const Region& region : findRegions(labels, 3, 1)) {
            LabelMap flooded(labels.size());
            flood(labels, {region.runs.front().begin, region.runs.front().y}, region.label, flooded);
            ASSERT_EQ(maskOfRegion(region, labels.size()), flooded) << seed;
            covered += region.area;
        }
        EXPECT_EQ(covered, labels.size().area()) << seed;
    }
}

TEST(Regions, LeaveOutUnpaintedPixelsAndThoseBelowTheMinimumArea) {
    const std::vector<Region> regions = findRegions(drawnMap({"20003", "02003", "00200"}), unpainted, 3);
    ASSERT_EQ(regions.size(), 1U);
    EXPECT_EQ(regions[0].label, 2);
    EXPECT_EQ(regions[0].box.size(), (Size{3, 3}));
}

TEST(Outlines, KeepOnlyTheCorners) {
    const LabelMap labels = drawnMap({"0000", "0111", "0111"});
    const Region region = findRegions(labels, unpainted, 1).front();
    EXPECT_THAT(OutlineTracer(labels).bridged(region, Vertices::Corners),
                ElementsAre(Point{1, 1}, Point{4, 1}, Point{4, 3}, Point{1, 3}));
    EXPECT_THAT(OutlineTracer(labels).bridged(region, Vertices::Pixels),
                ElementsAre(Point{1, 1}, Point{3, 1}, Point{3, 2}, Point{1, 2}));
}

TEST(Outlines, WindOnceRoundTheirRegionAndNothingElse) {
    for (int seed = 0; seed < 200; ++seed) {
        const LabelMap labels = randomMap(seed);
        OutlineTracer separate(labels);
        OutlineTracer bridging(labels);
        for (const Region& region : findRegions(labels, unpainted, 1)) {
            const LabelMap mask = maskOfRegion(region, labels.size());
            ASSERT_EQ(windingNumbers(separate.rings(region), labels.size()), mask) << seed;
            ASSERT_EQ(windingNumbers({bridging.bridged(region, Vertices::Corners)}, labels.size()), mask)
                << seed;
        }
    }
}

TEST(Outlines, BridgeAChainOfAHundredThousandHoles) {
    LabelMap labels({3, 200'001}, 1, 1);
    for (int y = 1; y < labels.size().height; y += 2) {
        labels(1, y) = 2;
    }
    const Ring ring = OutlineTracer(labels).bridged(findRegions(labels, 2, 1).front(), Vertices::Corners);
    std::int64_t area = 0;
    for (std::size_t index = 0; index < ring.size(); ++index) {
        area += ring[index].x * (ring[(index + 1) % ring.size()].y - ring[index].y);
    }
    EXPECT_EQ(area, 3 * 200'001 - 100'000);
}

} // namespace
} // namespace daub::test
