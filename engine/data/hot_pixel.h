// Kernels include this file, so it stays C++17.
#pragma once

#include "engine/data/planes.h"

namespace daub {

/// A value, or the mean of its neighbours if it lies far outside the range. If a neighbour lies outside too,
/// the pixel is part of something real.
DAUB_HOST_DEVICE inline float unlessHot(ConstFloatPlanes plane, int x, int y, ValueRange range) {
    const float own = plane(x, y);
    const float span = range.high - range.low;
    if (own >= range.low - span / 2 && own <= range.high + span / 2) {
        return own;
    }
    const Rect around = Rect{x - 1, y - 1, 3, 3}.clippedTo(plane.size);
    double sum = 0;
    int count = 0;
    for (int j = around.y; j < around.bottom(); ++j) {
        for (int i = around.x; i < around.right(); ++i) {
            if (plane(i, j) >= range.low - span / 8 && plane(i, j) <= range.high + span / 8) {
                sum += plane(i, j);
                ++count;
            }
        }
    }
    return count > 0 && count + 1 == around.width * around.height ? static_cast<float>(sum / count) : own;
}

} // namespace daub
