#include "engine/data/solids.h"
#include "tests/volumes/phantoms.h"

#include <gtest/gtest.h>

#include <numbers>

namespace daub::test {
namespace {

LabelMap volumeWhere(Extent extent, const std::function<int(Voxel)>& labelAt) {
    LabelMap labels(sliceOf(extent), extent.z);
    forEachVoxel({{}, extent},
                 [&](Voxel at) { labels(at.x, at.y, at.z) = static_cast<LabelId>(labelAt(at)); });
    return labels;
}

TEST(Solids, ABallMeasuresAsInSpaceWhateverTheVoxelsShape) {
    for (const double gap : {0.5, 1.0, 2.0}) {
        const ImageLayout layout{
            {50, 50, static_cast<int>(24 / gap) + 1}, 1, 1, false, 1, Spacing{{0.5, 0.5, gap}}};
        const auto labelAt = [gap](Voxel at, int /*frame*/ = 0) {
            return std::hypot(0.5 * at.x - 12, 0.5 * at.y - 12, gap * at.z - 12) < 10.1 ? 2 : 1;
        };
        Solids solids = findSolids(volumeWhere(layout.extent, labelAt), layout, 1, {});
        measureSolids(solids, *phantomOf(layout, labelAt, 0));
        ASSERT_EQ(solids.list.size(), 1);
        const Solid& ball = solids.list.front();
        const double surface = 4 * std::numbers::pi * 10.1 * 10.1;
        EXPECT_NEAR(static_cast<double>(ball.voxels) * 0.25 * gap / (surface * 10.1 / 3), 1, 0.02) << gap;
        EXPECT_NEAR(ball.surface / surface, 1, 0.05) << gap;
        EXPECT_NEAR(ball.means.at(0), 0.4, 1e-6);
        EXPECT_FALSE(ball.touchesEdge);
    }
}

TEST(Solids, CornersConnectButFramesAndLabelsDoNot) {
    const LabelMap labels = volumeWhere({6, 6, 6}, [](Voxel at) {
        return at.x != at.z || at.y != at.z ? 1 : at.z == 5 ? 3 : 2;
    });
    const Solids solids = findSolids(labels, {{6, 6, 3}, 2}, 1, {});
    std::vector<std::array<int, 3>> found;
    for (const Solid& solid : solids.list) {
        found.push_back({solid.frame, solid.label, static_cast<int>(solid.voxels)});
    }
    EXPECT_EQ(found, (std::vector<std::array<int, 3>>{{0, 2, 3}, {1, 2, 2}, {1, 3, 1}}));
    EXPECT_EQ(findSolids(labels, {{6, 6, 3}, 2}, 1, {.minArea = 3}).list.size(), 1);
}

} // namespace

} // namespace daub::test
