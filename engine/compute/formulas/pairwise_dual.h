// Chambolle's relaxation at one pixel: every two labels' duals lie within the edge weight of each other.
#pragma once

#include "engine/compute/formulas/distance.h"

#include <cmath>

namespace daub {

/// One pixel's two-dimensional vectors, one for each label or each pair of labels.
struct Vectors {
    Strided<float> x;
    Strided<float> y;
};

DAUB_HOST_DEVICE constexpr int pairCount(int labels) {
    return labels * (labels - 1) / 2;
}

DAUB_HOST_DEVICE inline float widestSquaredSpread(Vectors duals, int labels) {
    float widest = 0;
    for (int a = 0; a < labels; ++a) {
        for (int b = a + 1; b < labels; ++b) {
            const float dx = duals.x[a] - duals.x[b];
            const float dy = duals.y[a] - duals.y[b];
            widest = greater(widest, dx * dx + dy * dy);
        }
    }
    return widest;
}

/// Dykstra's projection. On return `corrections` holds what each pair's constraint took from its
/// first label and gave to its second. The loop is bounded, so the result may be slightly outside.
DAUB_HOST_DEVICE inline void dykstraSweeps(Vectors duals, int labels, float bound, Vectors corrections) {
    constexpr int mostSweeps = 32;
    constexpr float negligibleMove = 1e-6F;
    for (int sweep = 0; sweep < mostSweeps; ++sweep) {
        float moved = 0;
        int pair = 0;
        for (int a = 0; a < labels; ++a) {
            for (int b = a + 1; b < labels; ++b, ++pair) {
                const float oldX = sweep > 0 ? corrections.x[pair] : 0;
                const float oldY = sweep > 0 ? corrections.y[pair] : 0;
                const float dx = duals.x[a] - duals.x[b] + 2 * oldX;
                const float dy = duals.y[a] - duals.y[b] + 2 * oldY;
                const float squared = dx * dx + dy * dy;
                const float excess = squared > bound * bound ? (1 - bound / sqrtf(squared)) / 2 : 0;
                const float moveX = excess * dx - oldX;
                const float moveY = excess * dy - oldY;
                corrections.x[pair] = excess * dx;
                corrections.y[pair] = excess * dy;
                duals.x[a] -= moveX;
                duals.y[a] -= moveY;
                duals.x[b] += moveX;
                duals.y[b] += moveY;
                moved = greater(moved, fabsf(moveX) + fabsf(moveY));
            }
        }
        if (moved <= negligibleMove) {
            return;
        }
    }
}

/// Projects onto the constraint set. The result is always inside it, which keeps the gap honest.
DAUB_HOST_DEVICE inline void projectPairwise(Vectors duals, int labels, float bound, Vectors corrections) {
    if (widestSquaredSpread(duals, labels) <= bound * bound) {
        return;
    }
    dykstraSweeps(duals, labels, bound, corrections);
    const float widest = widestSquaredSpread(duals, labels);
    if (widest > bound * bound) {
        const float shrink = bound / sqrtf(widest);
        for (int label = 0; label < labels; ++label) {
            duals.x[label] *= shrink;
            duals.y[label] *= shrink;
        }
    }
}

/// The boundary length if every label's change is routed through the label that changes most.
DAUB_HOST_DEVICE inline float starLength(Vectors changes, int labels) {
    float sum = 0;
    float longest = 0;
    for (int label = 0; label < labels; ++label) {
        const float length = sqrtf(changes.x[label] * changes.x[label] + changes.y[label] * changes.y[label]);
        sum += length;
        longest = greater(longest, length);
    }
    return sum - longest;
}

/// The boundary length has no closed form here: it is the cheapest split of the gradients into
/// exchanges between pairs. Any split bounds it from above, and the corrections of one more dual
/// step are the best split once the duals are optimal. `gradients` and `duals` are overwritten.
DAUB_HOST_DEVICE inline float pairwiseLength(Vectors gradients, Vectors duals, int labels, float bound,
                                             Vectors corrections) {
    const float direct = starLength(gradients, labels);
    if (direct < 1e-7F) {
        return direct;
    }
    const float step = bound / direct;
    for (int label = 0; label < labels; ++label) {
        duals.x[label] += step * gradients.x[label];
        duals.y[label] += step * gradients.y[label];
    }
    dykstraSweeps(duals, labels, bound, corrections);
    float exchanged = 0;
    int pair = 0;
    for (int a = 0; a < labels; ++a) {
        for (int b = a + 1; b < labels; ++b, ++pair) {
            const float x = corrections.x[pair] / step;
            const float y = corrections.y[pair] / step;
            exchanged += sqrtf(x * x + y * y);
            gradients.x[a] -= x;
            gradients.y[a] -= y;
            gradients.x[b] += x;
            gradients.y[b] += y;
        }
    }
    return lesser(direct, exchanged + starLength(gradients, labels));
}

} // namespace daub
