// The filter bank of volumes and slides.
#pragma once

#include "engine/compute/formulas/constants.h"
#include "engine/compute/formulas/voxel_planes.h"

#include <cmath>

namespace daub {

/// Adds one channel's share to the lightness, and brings the channel to its range.
struct TakeChannelJob {
    FloatPlanes channel;
    float low;
    float gain;
    float share;
    bool isFirst;
    FloatPlanes lightness;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        const float value =
            clamped((channel(x, y) - low) * gain, -model::channelOvershoot, 1 + model::channelOvershoot);
        const float earlier = lightness(x, y);
        channel(x, y) = value;
        lightness(x, y) = (isFirst ? 0 : earlier) + share * value;
    }
};

struct SubtractJob {
    FloatPlanes from;
    FloatPlanes taken;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        target(x, y) = from(x, y) - taken(x, y);
    }
};

/// SpreadTapsJob along y or z.
struct SpreadAcrossRowsJob {
    FloatVoxels source;
    Voxel step;
    float near;
    float far;
    FloatVoxels target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int z) const {
        const auto at = [&](int steps) {
            return (&source.nearest(0, y + steps * step.y, z + steps * step.z))[x];
        };
        target(x, y, z) = (1 - 2 * (near + far)) * at(0) + near * (at(-1) + at(1)) + far * (at(-2) + at(2));
    }
};

/// The length of the forward differences over all planes, which the edge weights rest on.
struct VoxelGradientJob {
    FloatVoxels colour;
    AxisFloats gains;
    FloatVoxels target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int z) const {
        float squared = 0;
        for (int plane = 0; plane < colour.count; ++plane) {
            const float here = colour(x, y, z, plane);
            const float dx = gains.x * (colour.nearest(x + 1, y, z, plane) - here);
            const float dy = gains.y * (colour.nearest(x, y + 1, z, plane) - here);
            const float dz = gains.z * (colour.nearest(x, y, z + 1, plane) - here);
            squared += dx * dx + dy * dy + dz * dz;
        }
        target(x, y, z) = sqrtf(squared);
    }
};

/// cos(acos(r) / 3), by Newton's method on the cubic that it solves. Unlike those two, this vectorises.
DAUB_HOST_DEVICE inline float cosineOfThird(float r) {
    const float s = sqrtf((1 + clamped(r, -1.0F, 1.0F)) / 2);
    float c = 0.5F + s * (0.5716F - 0.0716F * s);
    c -= (4 * c * c * c - 3 * c - (2 * s * s - 1)) / (12 * c * c - 3 + 1e-2F);
    return c;
}

/// The slope, and the eigenvalues of the Hessian, the greatest first: in space, or with `Flat` two within the
/// slice. `anisotropy` is half the eigenvalues' span, or with `Flat` the directions of curvature and of
/// slope, as vectors at twice their angles.
template <bool Flat>
struct VoxelShapeJob {
    FloatVoxels smooth;
    Voxel step;
    AxisFloats gains; ///< The blur's deviation over a step's length.
    FloatVoxels target;
    FloatVoxels anisotropy;

    DAUB_HOST_DEVICE void operator()(int x, int y, int z) const {
        const int left = greater(x - step.x, 0);
        const int right = lesser(x + step.x, smooth.extent.x - 1);
        const auto at = [&](int column, int j, int k) {
            return (&smooth.nearest(0, y + j * step.y, z + k * step.z))[column];
        };
        const float twice = 2 * at(x, 0, 0);
        const float dx = gains.x * (at(right, 0, 0) - at(left, 0, 0));
        const float dy = gains.y * (at(x, 1, 0) - at(x, -1, 0));
        const float dz = Flat ? 0 : gains.z * (at(x, 0, 1) - at(x, 0, -1));
        const float xx = gains.x * gains.x * (at(right, 0, 0) + at(left, 0, 0) - twice);
        const float yy = gains.y * gains.y * (at(x, 1, 0) + at(x, -1, 0) - twice);
        const float xy =
            gains.x * gains.y / 4 * (at(right, 1, 0) + at(left, -1, 0) - at(right, -1, 0) - at(left, 1, 0));
        target(x, y, z, 0) = sqrtf(dx * dx + dy * dy + dz * dz) / 2;
        if constexpr (Flat) {
            const float spread = sqrtf((xx - yy) * (xx - yy) / 4 + xy * xy);
            target(x, y, z, 1) = (xx + yy) / 2 + spread;
            target(x, y, z, 2) = (xx + yy) / 2 - spread;
            anisotropy(x, y, z, 0) = (xx - yy) / 2;
            anisotropy(x, y, z, 1) = xy;
            const float length = sqrtf(dx * dx + dy * dy) + 1e-12F;
            anisotropy(x, y, z, 2) = (dx * dx - dy * dy) / length;
            anisotropy(x, y, z, 3) = 2 * dx * dy / length;
        } else {
            const float zz = gains.z * gains.z * (at(x, 0, 1) + at(x, 0, -1) - twice);
            const float xz = gains.x * gains.z / 4 *
                             (at(right, 0, 1) + at(left, 0, -1) - at(right, 0, -1) - at(left, 0, 1));
            const float yz =
                gains.y * gains.z / 4 * (at(x, 1, 1) + at(x, -1, -1) - at(x, 1, -1) - at(x, -1, 1));
            // Smith's closed form (1961).
            const float mean = (xx + yy + zz) / 3;
            const float a = xx - mean;
            const float b = yy - mean;
            const float c = zz - mean;
            const float p = sqrtf((a * a + b * b + c * c + 2 * (xy * xy + xz * xz + yz * yz)) / 6 + 1e-20F);
            const float r =
                (a * (b * c - yz * yz) - xy * (xy * c - yz * xz) + xz * (xy * yz - b * xz)) / (2 * p * p * p);
            const float greatest = 2 * p * cosineOfThird(r);
            const float least = -2 * p * cosineOfThird(-r);
            target(x, y, z, 1) = mean + greatest;
            target(x, y, z, 2) = mean + least;
            target(x, y, z, 3) = mean - greatest - least;
            anisotropy(x, y, z) = (greatest - least) / 2;
        }
    }
};

/// Of the vectors in each two planes.
struct PairLengthsJob {
    ConstFloatPlanes vectors;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int pair) const {
        const float a = vectors(x, y, 2 * pair);
        const float b = vectors(x, y, 2 * pair + 1);
        target(x, y, pair) = sqrtf(a * a + b * b);
    }
};

/// Fills one row, with a column for each voxel.
struct GatherVoxelsJob {
    FloatVoxels source;
    const Voxel* voxels;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int column, int /*y*/, int plane) const {
        target(column, 0, plane) = source(voxels[column], plane);
    }
};

} // namespace daub
