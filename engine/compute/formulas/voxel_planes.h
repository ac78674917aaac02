#pragma once

#include "engine/base/voxels.h"
#include "engine/data/planes.h"

namespace daub {

/// Equally sized blocks of values, such as channels or labels. Jobs on them take z for their plane.
template <typename T>
struct Voxels {
    T* data = nullptr;
    Extent extent;
    int count = 0;
    std::ptrdiff_t rowStride = 0;
    std::ptrdiff_t sliceStride = 0;
    std::ptrdiff_t planeStride = 0;

    Voxels() = default;
    /// Of `stacked` planes.
    Voxels(Planes<T> planes, Extent size)
        : data(planes.data), extent(size), count(planes.count), rowStride(planes.rowStride),
          sliceStride(planes.rowStride * size.y), planeStride(planes.planeStride) {}

    DAUB_HOST_DEVICE T& operator()(int x, int y, int z, int plane = 0) const {
        return data[plane * planeStride + z * sliceStride + y * rowStride + x];
    }
    DAUB_HOST_DEVICE T& operator()(Voxel at, int plane = 0) const { return (*this)(at.x, at.y, at.z, plane); }
    /// The edges are repeated.
    DAUB_HOST_DEVICE T& nearest(int x, int y, int z, int plane = 0) const {
        return (*this)(clamped(x, 0, extent.x - 1), clamped(y, 0, extent.y - 1), clamped(z, 0, extent.z - 1),
                       plane);
    }

    Voxels planes(int first, int length = 1) const {
        Voxels some = *this;
        some.data += first * planeStride;
        some.count = length;
        return some;
    }
    Voxels crop(const Cuboid& cuboid) const {
        Voxels part = *this;
        part.data = &(*this)(cuboid.begin);
        part.extent = cuboid.extent();
        return part;
    }
    /// So many slices from z on, `stacked`. More than one needs their rows to be uncropped.
    Planes<T> slices(int z, int depth) const {
        return {&(*this)(0, 0, z), {extent.x, extent.y * depth}, count, rowStride, planeStride};
    }
};

using FloatVoxels = Voxels<float>;

/// A number for each axis.
struct AxisFloats {
    float x = 1;
    float y = 1;
    float z = 1;

    DAUB_HOST_DEVICE float operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
};

} // namespace daub
