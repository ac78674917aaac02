#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/device_raster.h"
#include "engine/compute/formulas/voxel_planes.h"

#include <array>

namespace daub {

/// Voxels in a back end's memory, uninitialised at first.
class VoxelBlock {
public:
    VoxelBlock() = default;
    VoxelBlock(Device& device, Extent extent, int count = 1) { reshape(device, extent, count); }

    /// Keeps the memory if it is large enough.
    void reshape(Device& device, Extent extent, int count = 1) {
        mRaster.reshape(device, stacked(extent), count);
        mVoxels = {mRaster.view(), extent};
    }
    const FloatVoxels& voxels() const { return mVoxels; }

private:
    DeviceRaster<float> mRaster;
    FloatVoxels mVoxels;
};

/// Of voxels that are not cropped.
inline FloatPlanes stackedPlanes(const FloatVoxels& voxels) {
    return voxels.slices(0, voxels.extent.z);
}

inline void runOnVoxels(Backend& backend, const Job& job, Extent extent) {
    backend.run(job, sliceOf(extent), extent.z);
}

inline AxisFloats axisFloats(const std::array<float, 3>& values) {
    return {values[0], values[1], values[2]};
}

} // namespace daub
