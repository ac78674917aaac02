#pragma once

#include "engine/data/raster.h"

#include <algorithm>

namespace daub::io {

/// What makes stored pixels upright: mirror and flip them first, then turn them clockwise.
struct Orientation {
    bool mirror = false;
    bool flip = false;
    bool turn = false;
};

/// From the number, 1 to 8, that EXIF and TIFF give it. Any other changes nothing.
inline Orientation orientationOfCode(int code) {
    const auto isAnyOf = [&](auto... codes) { return ((code == codes) || ...); };
    return {.mirror = isAnyOf(2, 3, 7, 8), .flip = isAnyOf(3, 4, 5, 8), .turn = isAnyOf(5, 6, 7, 8)};
}

template <typename T>
Raster<T> upright(Raster<T> stored, Orientation change) {
    const auto [mirror, flip, turn] = change;
    if (!mirror && !flip && !turn) {
        return stored;
    }
    const auto [width, height] = stored.size();
    Raster<T> result(turn ? Size{height, width} : stored.size(), stored.count());
    // Working in bands of rows keeps both sides of a turn in the cache.
    constexpr int bandHeight = 16;
    for (int plane = 0; plane < stored.count(); ++plane) {
        for (int top = 0; top < height; top += bandHeight) {
            for (int x = 0; x < width; ++x) {
                for (int y = top; y < std::min(top + bandHeight, height); ++y) {
                    const T value = stored(mirror ? width - 1 - x : x, flip ? height - 1 - y : y, plane);
                    (turn ? result(height - 1 - y, x, plane) : result(x, y, plane)) = value;
                }
            }
        }
    }
    return result;
}

} // namespace daub::io
