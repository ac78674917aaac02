#include "engine/volumes/voxel_blur.h"

#include "engine/compute/formulas/bank_jobs.h"
#include "engine/compute/formulas/voxel_bank_jobs.h"

#include <cmath>

namespace daub {

VoxelBlur::VoxelBlur(float variance, AxisFloats sides) {
    // Slices that lie further apart differ too much, also in their exposure.
    const float widestSide = std::max(1.25F * std::sqrt(variance), 2.0F);
    for (int axis = 0; axis < 3; ++axis) {
        const float inVoxels = variance / (sides[axis] * sides[axis]);
        const int step = std::max(static_cast<int>(std::lround(std::sqrt(inVoxels))), 1);
        const float inSteps = inVoxels / static_cast<float>(step * step);
        if (sides[axis] <= widestSide) {
            mTaps[axis] = {step, std::min(inSteps / 2, 0.25F), std::max((inSteps - 0.5F) / 8, 0.0F)};
        }
    }
}

Extent VoxelBlur::reach() const {
    Extent reach;
    for (int axis = 0; axis < 3; ++axis) {
        reach[axis] = mTaps[axis].step * (mTaps[axis].far > 0 ? 2 : 1);
    }
    return reach;
}

void VoxelBlur::apply(Backend& backend, const FloatVoxels& source, const FloatVoxels& spare,
                      const FloatVoxels& target) const {
    const Extent extent = source.extent;
    const auto [x, y, z] = mTaps;
    backend.run(SpreadTapsJob{stackedPlanes(source), {x.step, 0}, x.near, x.far, stackedPlanes(spare)},
                stacked(extent));
    const bool hasZ = z.step > 0 && extent.z > 1;
    runOnVoxels(backend,
                SpreadAcrossRowsJob{spare, {0, y.step, 0}, y.near, y.far, hasZ ? spare.planes(1) : target},
                extent);
    if (hasZ) {
        runOnVoxels(backend, SpreadAcrossRowsJob{spare.planes(1), {0, 0, z.step}, z.near, z.far, target},
                    extent);
    }
}

} // namespace daub
