#include "engine/data/objects.h"
#include "engine/io/annotations/geometry/outlines.h"
#include "tests/io/annotations/fixture.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

namespace daub::test {
namespace {

using io::exports::OutlineTracer;
using io::exports::Ring;
using io::exports::Vertices;
using testing::ElementsAre;

LabelMap maskOfRegion(const Object& region, Size size) {
    LabelMap mask(size);
    forEachPixel(region.runs, [&](int x, int y) { ++mask(x, y); });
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
        for (const Object& region : regionsOf(labels, labelsBut(3))) {
            LabelMap flooded(labels.size());
            flood(labels, {region.runs.front().begin, region.runs.front().y}, region.label, flooded);
            ASSERT_EQ(maskOfRegion(region, labels.size()), flooded) << seed;
            covered += areaOf(region.runs);
        }
        EXPECT_EQ(covered, labels.size().area()) << seed;
    }
}

TEST(Regions, LeaveOutUnpaintedPixelsAndAreFilteredBySizeAndEdge) {
    const LabelMap labels = drawnMap({"00003", "02003", "00220", "00000"});
    const Objects regions = regionsOf(labels, labelsBut(unpainted));
    const auto passing = [&](ObjectFilter filter) {
        std::vector<int> ids;
        for (const Object& region : regions) {
            if (filter.accepts(region, labels.size())) {
                ids.push_back(region.label);
            }
        }
        return ids;
    };
    EXPECT_THAT(passing({}), ElementsAre(3, 2));
    EXPECT_THAT(passing({.minArea = 3}), ElementsAre(2));
    EXPECT_THAT(passing({.maxArea = 2}), ElementsAre(3));
    EXPECT_THAT(passing({.withoutEdge = true}), ElementsAre(2));
}

TEST(Outlines, KeepOnlyTheCorners) {
    const LabelMap labels = drawnMap({"0000", "0111", "0111"});
    const Runs region = regionsOf(labels, labelsBut(unpainted)).front().runs;
    EXPECT_THAT(OutlineTracer(labels.size()).bridged(region, Vertices::Corners),
                ElementsAre(Point{1, 1}, Point{4, 1}, Point{4, 3}, Point{1, 3}));
    EXPECT_THAT(OutlineTracer(labels.size()).bridged(region, Vertices::Pixels),
                ElementsAre(Point{1, 1}, Point{3, 1}, Point{3, 2}, Point{1, 2}));
}

TEST(Outlines, WindOnceRoundTheirRegionAndNothingElse) {
    for (int seed = 0; seed < 200; ++seed) {
        const LabelMap labels = randomMap(seed);
        OutlineTracer separate(labels.size());
        OutlineTracer bridging(labels.size());
        for (const Object& region : regionsOf(labels, labelsBut(unpainted))) {
            const LabelMap mask = maskOfRegion(region, labels.size());
            ASSERT_EQ(windingNumbers(separate.rings(region.runs), labels.size()), mask) << seed;
            ASSERT_EQ(windingNumbers({bridging.bridged(region.runs, Vertices::Corners)}, labels.size()), mask)
                << seed;
        }
    }
}

TEST(Outlines, BridgeAChainOfAHundredThousandHoles) {
    LabelMap labels({3, 200'001}, 1, 1);
    for (int y = 1; y < labels.size().height; y += 2) {
        labels(1, y) = 2;
    }
    const Ring ring =
        OutlineTracer(labels.size()).bridged(regionsOf(labels, labelsBut(2)).front().runs, Vertices::Corners);
    std::int64_t area = 0;
    for (std::size_t index = 0; index < ring.size(); ++index) {
        area += ring[index].x * (ring[(index + 1) % ring.size()].y - ring[index].y);
    }
    EXPECT_EQ(area, 3 * 200'001 - 100'000);
}

} // namespace
} // namespace daub::test
