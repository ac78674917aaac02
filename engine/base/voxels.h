// Coordinates in volumes. Kernels include this file, so it stays C++17.
#pragma once

#include "engine/base/geometry.h"

#include <cstddef>
#include <string>

namespace daub {

struct Voxel {
    int x = 0;
    int y = 0;
    int z = 0;

    DAUB_HOST_DEVICE constexpr int& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    DAUB_HOST_DEVICE constexpr int operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    DAUB_HOST_DEVICE constexpr Voxel operator+(Voxel other) const {
        return {x + other.x, y + other.y, z + other.z};
    }
    DAUB_HOST_DEVICE constexpr Voxel operator-(Voxel other) const {
        return {x - other.x, y - other.y, z - other.z};
    }
    constexpr bool operator==(const Voxel& other) const {
        return x == other.x && y == other.y && z == other.z;
    }
};

/// The number of voxels along each axis.
using Extent = Voxel;

constexpr std::size_t voxelsIn(Extent extent) {
    return Size{extent.x, extent.y}.area() * extent.z;
}

DAUB_HOST_DEVICE constexpr Size sliceOf(Extent extent) {
    return {extent.x, extent.y};
}

/// Of a plane that has the slices one below the other.
constexpr Size stacked(Extent extent) {
    return {extent.x, extent.y * extent.z};
}

/// "640 x 480 x 30", without the depth if that is 1.
inline std::string describe(Extent extent) {
    return describe(sliceOf(extent)) + (extent.z == 1 ? "" : " x " + std::to_string(extent.z));
}

struct Cuboid {
    Voxel begin;
    Voxel end; ///< One past the last.

    static constexpr Cuboid of(Rect area, int z) {
        return {{area.x, area.y, z}, {area.right(), area.bottom(), z + 1}};
    }
    static constexpr Cuboid of(Voxel voxel) { return {voxel, voxel + Voxel{1, 1, 1}}; }

    DAUB_HOST_DEVICE constexpr Extent extent() const { return end - begin; }
    constexpr Rect area() const { return {begin.x, begin.y, end.x - begin.x, end.y - begin.y}; }
    constexpr bool empty() const { return end.x <= begin.x || end.y <= begin.y || end.z <= begin.z; }
    constexpr Cuboid withMargin(Extent margin) const { return {begin - margin, end + margin}; }
    constexpr Cuboid relativeTo(Voxel origin) const { return {begin - origin, end - origin}; }
    constexpr Cuboid clippedTo(Cuboid other) const {
        for (int axis = 0; axis < 3; ++axis) {
            other.begin[axis] = greater(begin[axis], other.begin[axis]);
            other.end[axis] = lesser(end[axis], other.end[axis]);
        }
        return other;
    }
    /// The least that holds both.
    constexpr Cuboid joinedWith(Cuboid other) const {
        for (int axis = 0; axis < 3 && !empty(); ++axis) {
            other.begin[axis] = lesser(begin[axis], other.begin[axis]);
            other.end[axis] = greater(end[axis], other.end[axis]);
        }
        return other;
    }
    constexpr bool contains(const Cuboid& other) const { return clippedTo(other) == other; }
    constexpr bool operator==(const Cuboid& other) const { return begin == other.begin && end == other.end; }
};

template <typename Visit>
void forEachVoxel(const Cuboid& cuboid, Visit visit) {
    for (int z = cuboid.begin.z; z < cuboid.end.z; ++z) {
        for (int y = cuboid.begin.y; y < cuboid.end.y; ++y) {
            for (int x = cuboid.begin.x; x < cuboid.end.x; ++x) {
                visit(Voxel{x, y, z});
            }
        }
    }
}

/// A part of one frame of a volume or a slide.
struct Region {
    int level = 0; ///< How often x and y are halved. The cuboid counts the voxels of this level.
    int frame = 0;
    Cuboid cuboid;

    constexpr bool contains(const Region& other) const {
        return level == other.level && frame == other.frame && cuboid.contains(other.cuboid);
    }
    constexpr bool operator==(const Region& other) const {
        return level == other.level && frame == other.frame && cuboid == other.cuboid;
    }
};

} // namespace daub
