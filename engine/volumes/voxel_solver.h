#pragma once

#include "engine/compute/formulas/voxel_solver_jobs.h"
#include "engine/volumes/volume_inputs.h"
#include "engine/volumes/voxel_block.h"

namespace daub {

/// Minimises the Potts energy in a block, where a boundary costs its area at the voxels' true shape.
class VoxelSolver {
public:
    explicit VoxelSolver(Backend& backend) : mBackend(backend) {}

    /// Returns where the log odds are to go. Memory is kept from block to block.
    FloatVoxels reshape(Extent extent, int labels);
    /// `strokes` is `stacked`. The edge weight falls with `sharpness` times the gradient.
    void start(const VoxelSchedule& schedule, AxisFloats sides, ConstLabelPlane strokes,
               const PlaneLabels& planes, const FloatVoxels& gradient, float sharpness);
    void iterate(int iterations);

    /// The labels of a part, `stacked`. A second plane has each one's chance of being wrong, out of 255.
    void pick(const Cuboid& part, LabelPlane target) const;
    const FloatVoxels& solution() const { return mState.primal; }

private:
    Backend& mBackend;
    VoxelBlock mVariables;
    VoxelState mState;
    VoxelBlock mCost;
    VoxelBlock mWeight;
    PlaneLabels mPlanes{};
    AxisFloats mGains;
    float mSmoothness = 1;
    float mTau = 1;
};

} // namespace daub
