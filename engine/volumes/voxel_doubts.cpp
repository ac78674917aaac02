#include "engine/volumes/voxel_doubts.h"

#include "engine/base/voxels.h"

#include <algorithm>
#include <cmath>

namespace daub {

std::vector<Doubt> findVoxelDoubts(const Raster<std::uint8_t>& chances, const std::array<float, 3>& sides,
                                   int most) {
    // Every boundary is a little doubtful, and must not outweigh a patch that is wholly so.
    constexpr int negligible = 64;
    const Extent extent{chances.size().width, chances.size().height, chances.count()};
    const float side = std::max(static_cast<float>(std::max(extent.x, extent.y)) / 24, 4.0F);
    Extent cell;
    Extent cells;
    for (int axis = 0; axis < 3; ++axis) {
        cell[axis] = std::max(static_cast<int>(side / sides[axis]), 1);
        cells[axis] = ceilDiv(extent[axis], cell[axis]);
    }
    const auto voxelsOf = [&](Voxel at) {
        const Voxel begin{at.x * cell.x, at.y * cell.y, at.z * cell.z};
        return Cuboid{begin, begin + cell}.clippedTo({{}, extent});
    };
    Raster<int> weights(sliceOf(cells), cells.z);
    forEachVoxel({{}, cells}, [&](Voxel at) {
        int sum = 0;
        forEachVoxel(voxelsOf(at), [&](Voxel voxel) {
            sum += std::max(chances(voxel.x, voxel.y, voxel.z) - negligible, 0);
        });
        weights(at.x, at.y, at.z) = sum;
    });

    std::vector<Doubt> doubts;
    for (auto heaviest = std::ranges::max_element(weights.values());
         std::ssize(doubts) < most && *heaviest > 0; heaviest = std::ranges::max_element(weights.values())) {
        const auto index = static_cast<int>(heaviest - weights.values().begin());
        const Voxel at{index % cells.x, index / cells.x % cells.y, index / cells.x / cells.y};
        Voxel worst = voxelsOf(at).begin;
        forEachVoxel(voxelsOf(at), [&](Voxel voxel) {
            worst = chances(voxel.x, voxel.y, voxel.z) > chances(worst.x, worst.y, worst.z) ? voxel : worst;
        });
        doubts.push_back({{worst.x, worst.y}, voxelsOf(at).area(), worst.z});
        forEachVoxel(Cuboid::of(at).withMargin({2, 2, 2}).clippedTo({{}, cells}),
                     [&](Voxel near) { weights(near.x, near.y, near.z) = 0; });
    }
    return doubts;
}

} // namespace daub
