// Steps that move values to another grid or another scale.
#pragma once

#include "engine/data/planes.h"

#include <cmath>

namespace daub {

/// Lays one grid over another: the centre of pixel (x, y) falls on origin + step * (x, y), in
/// coordinates where the other grid's pixel centres are whole numbers.
struct Placement {
    double originX = 0;
    double originY = 0;
    double stepX = 1;
    double stepY = 1;

    /// How the other grid lies over this one.
    Placement inverse() const { return {-originX / stepX, -originY / stepY, 1 / stepX, 1 / stepY}; }
    /// How this grid lies over a third, on which `outer` places the other.
    Placement then(const Placement& outer) const {
        return {outer.originX + outer.stepX * originX, outer.originY + outer.stepY * originY,
                outer.stepX * stepX, outer.stepY * stepY};
    }
    /// A grid whose pixels each cover `cell` x `cell` of the other's, from the same corner.
    static Placement ofCells(double cell) { return {(cell - 1) / 2, (cell - 1) / 2, cell, cell}; }
    /// A grid that covers the same area as the other.
    static Placement spanning(Size grid, Size other) {
        const double across = static_cast<double>(other.width) / grid.width;
        const double down = static_cast<double>(other.height) / grid.height;
        return {(across - 1) / 2, (down - 1) / 2, across, down};
    }
};

/// Samples the source bilinearly, clamped at its edges, where the target's pixels lie on it.
struct ResampleJob {
    ConstFloatPlanes source;
    Placement placement;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int plane) const { target(x, y, plane) = at(x, y, plane); }

    DAUB_HOST_DEVICE float at(int x, int y, int plane) const {
        // Far from the origin, floats would misplace a sample by a visible share of a pixel.
        const double atX = clamped(placement.originX + placement.stepX * x, 0.0, source.size.width - 1.0);
        const double atY = clamped(placement.originY + placement.stepY * y, 0.0, source.size.height - 1.0);
        const auto left = static_cast<int>(atX);
        const auto top = static_cast<int>(atY);
        const int right = lesser(left + 1, source.size.width - 1);
        const auto across = [&](int row) {
            const float first = source(left, row, plane);
            return first + static_cast<float>(atX - left) * (source(right, row, plane) - first);
        };
        const float upper = across(top);
        const float lower = across(lesser(top + 1, source.size.height - 1));
        return upper + static_cast<float>(atY - top) * (lower - upper);
    }
};

/// (value - from) * gain + to. The source may be the target.
struct LinearJob {
    ConstFloatPlanes source;
    float from;
    float gain;
    float to;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int plane) const {
        target(x, y, plane) = (source(x, y, plane) - from) * gain + to;
    }
};

/// ln(value * gain + floor), in place.
struct LogarithmJob {
    FloatPlanes values;
    float gain;
    float floor;

    DAUB_HOST_DEVICE void operator()(int x, int y, int plane) const {
        values(x, y, plane) = logf(values(x, y, plane) * gain + floor);
    }
};

/// Rec. 601, as OpenCV and Pillow turn colour into grey.
struct LumaJob {
    ConstFloatPlanes colour;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        target(x, y) = 0.299F * colour(x, y, 0) + 0.587F * colour(x, y, 1) + 0.114F * colour(x, y, 2);
    }
};

} // namespace daub
