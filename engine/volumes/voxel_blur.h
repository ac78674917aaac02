#pragma once

#include "engine/volumes/voxel_block.h"

namespace daub {

/// Nearly a Gaussian, of five taps along each axis, and as round as the voxels' sides allow.
class VoxelBlur {
public:
    /// The variance is in the unit of the sides, squared.
    VoxelBlur(float variance, AxisFloats sides);

    /// How far it looks along each axis.
    Extent reach() const;
    /// Of one plane. The source may be the target. `spare` has two planes.
    void apply(Backend& backend, const FloatVoxels& source, const FloatVoxels& spare,
               const FloatVoxels& target) const;

private:
    struct Taps {
        int step = 0; ///< 0 leaves the axis alone.
        float near = 0;
        float far = 0;
    };

    std::array<Taps, 3> mTaps;
};

} // namespace daub
