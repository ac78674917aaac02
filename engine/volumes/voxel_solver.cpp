#include "engine/volumes/voxel_solver.h"

namespace daub {

FloatVoxels VoxelSolver::reshape(Extent extent, int labels) {
    mVariables.reshape(mBackend, extent, VoxelState::planesPerLabel * labels);
    mCost.reshape(mBackend, extent, labels);
    mWeight.reshape(mBackend, extent);
    const auto variable = [&](int index) { return mVariables.voxels().planes(index * labels, labels); };
    mState = {variable(0), variable(1), variable(2), variable(3), variable(4)};
    return mState.relaxed;
}

void VoxelSolver::start(const VoxelSchedule& schedule, AxisFloats sides, ConstLabelPlane strokes,
                        const PlaneLabels& planes, const FloatVoxels& gradient, float sharpness) {
    const Extent extent = mCost.voxels().extent;
    mPlanes = planes;
    mGains = {1 / sides.x, 1 / sides.y, extent.z > 1 ? 1 / sides.z : 0};
    mSmoothness = schedule.smoothness;
    mTau = schedule.tau;
    mBackend.cost(stackedPlanes(mState.relaxed), strokes, planes, mSmoothness, stackedPlanes(mCost.voxels()));
    FloatPlanes withPadding = stackedPlanes(mVariables.voxels());
    withPadding.size.width = static_cast<int>(withPadding.rowStride);
    mBackend.zeroBytes(asBytes(withPadding));
    runOnVoxels(mBackend,
                StartVoxelsJob{mCost.voxels(), gradient, sharpness, mState.primal, mWeight.voxels()}, extent);
}

void VoxelSolver::iterate(int iterations) {
    const FloatVoxels& cost = mCost.voxels();
    // The two steps multiply to the inverse squared norm of the gradient.
    const float sigma = 1 / (4 * mTau * (mGains.x * mGains.x + mGains.y * mGains.y + mGains.z * mGains.z));
    const auto stepPrimal = [&]<int Labels>() {
        runOnVoxels(mBackend, VoxelPrimalJob<Labels>{mState, cost, mGains, mTau}, cost.extent);
    };
    for (int iteration = 0; iteration < iterations; ++iteration) {
        cost.count == 2   ? stepPrimal.operator()<2>()
        : cost.count == 3 ? stepPrimal.operator()<3>()
        : cost.count == 4 ? stepPrimal.operator()<4>()
                          : stepPrimal.operator()<0>();
        for (int label = 0; label < cost.count; ++label) {
            runOnVoxels(
                mBackend,
                VoxelDualJob{
                    mState, label, mWeight.voxels(), {sigma * mGains.x, sigma * mGains.y, sigma * mGains.z}},
                cost.extent);
        }
    }
}

void VoxelSolver::pick(const Cuboid& part, LabelPlane target) const {
    runOnVoxels(mBackend,
                PickVoxelsJob{mState.primal.crop(part),
                              mCost.voxels().crop(part),
                              mSmoothness,
                              mPlanes,
                              {target, part.extent()}},
                part.extent());
}

} // namespace daub
