// The per-pixel steps of HMAX, and the filter banks that its hot kernel reads.
#pragma once

#include "engine/data/planes.h"

namespace daub {

/// Keeps HMAX's divisions finite on flat images.
constexpr float hmaxEpsilon = 1e-6F;

/// Square filters in the back end's memory. They come in groups, stored tap by tap with the group's
/// filters side by side, so that one read of the image serves them all.
struct BankView {
    static constexpr int groupSize = 4;

    const float* values;
    int count;
    int side;

    DAUB_HOST_DEVICE int groupCount() const { return ceilDiv(count, groupSize); }
    DAUB_HOST_DEVICE const float* group(int index, int depth) const {
        return values + static_cast<std::size_t>(index) * depth * side * side * groupSize;
    }
};

/// How a block X of the source is compared with a filter f.
struct Match {
    enum Kind {
        Correlation, ///< |f . X| / sqrt(epsilon + |X|^2)
        Distance     ///< exp(-falloff |X - f|^2)
    };

    /// Lower exponents count as this one, which keeps results among the normal numbers.
    static constexpr float leastExponent = -80;

    Kind kind;
    float falloff = 0;
};

/// C1: the maximum over a window of two scales, with the coarser one brought onto the finer one's grid.
struct PoolJob {
    ConstFloatPlanes fine;
    ConstFloatPlanes coarse;
    int window;
    int stride;
    FloatPlanes target;

    DAUB_HOST_DEVICE static float greatestIn(const ConstFloatPlanes& planes, int plane, Point first,
                                             Point last) {
        float greatest = 0;
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                greatest = greater(greatest, planes(x, y, plane));
            }
        }
        return greatest;
    }

    DAUB_HOST_DEVICE Point onCoarse(Point pixel) const {
        return {static_cast<int>(std::int64_t{pixel.x} * coarse.size.width / fine.size.width),
                static_cast<int>(std::int64_t{pixel.y} * coarse.size.height / fine.size.height)};
    }

    DAUB_HOST_DEVICE void operator()(int x, int y, int plane) const {
        const Point first{x * stride, y * stride};
        const Point last{first.x + window - 1, first.y + window - 1};
        target(x, y, plane) = greater(greatestIn(fine, plane, first, last),
                                      greatestIn(coarse, plane, onCoarse(first), onCoarse(last)));
    }
};

struct GreatestPlaneJob {
    ConstFloatPlanes source;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        float greatest = source(x, y);
        for (int plane = 1; plane < source.count; ++plane) {
            greatest = greater(greatest, source(x, y, plane));
        }
        target(x, y) = greatest;
    }
};

} // namespace daub
