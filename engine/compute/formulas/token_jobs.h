// Steps that rearrange the tokens of the encoders. A square of tokens is one row, in reading order.
#pragma once

#include "engine/compute/formulas/dense.h"
#include "engine/compute/formulas/pyramid_jobs.h"

namespace daub {

/// Lays out the square patches of a square picture as tokens, with a plane for each of their values, so that
/// a convolution becomes a dense layer. All that lies outside the picture is zero.
struct PatchesJob {
    ConstFloatPlanes picture;
    int patch;
    int stride;
    int padding;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int token, int /*y*/, int plane) const {
        const int across = picture.size.width / stride;
        const Point at{token % across * stride + plane % patch - padding,
                       token / across * stride + plane / patch % patch - padding};
        target(token, 0, plane) =
            picture.size.contains(at) ? picture(at.x, at.y, plane / (patch * patch)) : 0;
    }
};

/// Cuts a square of tokens into windows, one for each row of the target, with zeros where they overhang.
struct IntoWindowsJob {
    ConstFloatPlanes tokens;
    int side;
    int window;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int token, int row, int plane) const {
        const int across = ceilDiv(side, window);
        const int x = row % across * window + token % window;
        const int y = row / across * window + token / window;
        target(token, row, plane) = x < side && y < side ? tokens(y * side + x, 0, plane) : 0;
    }
};

/// The converse, which adds to the target. It runs over the square.
struct FromWindowsJob {
    ConstFloatPlanes windows;
    int side;
    int window;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int plane) const {
        target(y * side + x, 0, plane) +=
            windows(y % window * window + x % window, y / window * ceilDiv(side, window) + x / window, plane);
    }
};

/// The greatest of each 2 x 2 tokens, where every row is a square.
struct PoolTokensJob {
    ConstFloatPlanes tokens;
    int side;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int token, int row, int plane) const {
        const float* corner = &tokens(token / (side / 2) * 2 * side + token % (side / 2) * 2, row, plane);
        target(token, row, plane) =
            greater(greater(corner[0], corner[1]), greater(corner[side], corner[side + 1]));
    }
};

/// Doubles a square of tokens, and adds it to a finer one. It runs over the finer square.
struct EnlargeTokensJob {
    ConstFloatPlanes coarse; ///< With `planesEach` for each plane of the target.
    int planesEach;          ///< 1 to repeat each value, or 4 for the 2 x 2 of a transposed convolution.
    ConstFloatPlanes fine;
    int side;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int plane) const {
        const int part = (y % 2 * 2 + x % 2) & (planesEach - 1);
        target(y * side + x, 0, plane) =
            fine(y * side + x, 0, plane) + coarse(y / 2 * (side / 2) + x / 2, 0, plane * planesEach + part);
    }
};

/// From a matrix with a row for each token, to a plane for each channel.
struct TransposeJob {
    const float* matrix;
    std::ptrdiff_t rowStride;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int /*y*/, int plane) const {
        target(x, 0, plane) = matrix[x * rowStride + plane];
    }
};

/// Either may be the target.
struct AddJob {
    ConstFloatPlanes first;
    ConstFloatPlanes second;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int plane) const {
        target(x, y, plane) = first(x, y, plane) + second(x, y, plane);
    }
};

/// Adds a value of its own to each plane. The source may be the target.
struct AddBiasJob {
    ConstFloatPlanes source;
    const float* biases;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int plane) const {
        target(x, y, plane) = source(x, y, plane) + biases[plane];
    }
};

/// Each pixel's plane, from 1, by the evidence and SAM's masks together.
struct GuessRegionsJob {
    ConstFloatPlanes evidence;
    ConstFloatPlanes masks;
    LabelPlane target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        const float best = evidence(x, y, bestPlane(evidence, x, y));
        float highest = -INFINITY;
        for (int plane = 0; plane < masks.count; ++plane) {
            // Both are overconfident, and the evidence the more so.
            const float score =
                clamped(masks(x, y, plane), -8.0F, 8.0F) + greater(evidence(x, y, plane) - best, -6.0F);
            if (score > highest || plane == 0) {
                highest = score;
                target(x, y) = static_cast<LabelId>(1 + plane);
            }
        }
    }
};

/// Raises one mask's log odds to what the others leave.
struct ClaimRestJob {
    FloatPlanes masks;
    int claimant;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        float rest = 6;
        for (int plane = 0; plane < masks.count; ++plane) {
            rest = plane == claimant ? rest : lesser(rest, -masks(x, y, plane));
        }
        masks(x, y, claimant) = greater(masks(x, y, claimant), rest);
    }
};

struct GeluJob {
    FloatPlanes values;

    DAUB_HOST_DEVICE void operator()(int x, int y, int plane) const {
        values(x, y, plane) = gelu(values(x, y, plane));
    }
};

/// Hiera's position embedding: a small square stretched over the tokens, and a window's repeated.
struct HieraPositionJob {
    static constexpr int wholeSide = 7;
    static constexpr int windowSide = 8;

    const float* whole;
    const float* window;
    ConstFloatPlanes weights; ///< For each position along an axis, a plane for each of the small square's.
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int plane) const {
        float sum = window[(plane * windowSide + y % windowSide) * windowSide + x % windowSide];
        for (int i = 0; i < wholeSide; ++i) {
            float column = 0;
            for (int j = 0; j < wholeSide; ++j) {
                column += weights(y, 0, j) * whole[(plane * wholeSide + j) * wholeSide + i];
            }
            sum += weights(x, 0, i) * column;
        }
        target(y * weights.size.width + x, 0, plane) = sum;
    }
};

/// Raises the target to the source where that is higher.
struct RaiseJob {
    ConstFloatPlanes source;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int plane) const {
        target(x, y, plane) = greater(target(x, y, plane), source(x, y, plane));
    }
};

} // namespace daub
