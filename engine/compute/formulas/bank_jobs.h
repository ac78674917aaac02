// The classifier's filter bank, and its linear part.
#pragma once

#include "engine/compute/formulas/cue_jobs.h"

namespace daub {

/// Five symmetric taps, `step` pixels apart along one axis. The edges are repeated.
struct SpreadTapsJob {
    ConstFloatPlanes source;
    Point step;
    float near;
    float far;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int plane) const {
        const auto at = [&](int steps) {
            return source(clamped(x + steps * step.x, 0, source.size.width - 1),
                          clamped(y + steps * step.y, 0, source.size.height - 1), plane);
        };
        target(x, y, plane) =
            (1 - 2 * (near + far)) * at(0) + near * (at(-1) + at(1)) + far * (at(-2) + at(2));
    }
};

/// Central differences of a smooth plane, which are scaled by its deviation.
struct Differences {
    ConstFloatPlanes smooth;
    int step;
    float deviation;

    DAUB_HOST_DEVICE float at(int x, int y, int i, int j) const {
        return smooth(clamped(x + i * step, 0, smooth.size.width - 1),
                      clamped(y + j * step, 0, smooth.size.height - 1));
    }
    DAUB_HOST_DEVICE float gain() const { return deviation / static_cast<float>(step); }
};

/// The eigenvalues of the Hessian, the greater first.
struct CurvatureJob {
    Differences of;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        const auto at = [&](int i, int j) { return of.at(x, y, i, j); };
        const float xx = at(1, 0) + at(-1, 0) - 2 * at(0, 0);
        const float yy = at(0, 1) + at(0, -1) - 2 * at(0, 0);
        const float xy = (at(1, 1) + at(-1, -1) - at(1, -1) - at(-1, 1)) / 4;
        const float spread = sqrtf((xx - yy) * (xx - yy) / 4 + xy * xy);
        target(x, y, 0) = of.gain() * of.gain() * ((xx + yy) / 2 + spread);
        target(x, y, 1) = of.gain() * of.gain() * ((xx + yy) / 2 - spread);
    }
};

/// The gradient's length, and the products xx, xy and yy of its components.
struct SlopeJob {
    Differences of;
    FloatPlanes length;
    FloatPlanes products;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        const float dx = of.gain() / 2 * (of.at(x, y, 1, 0) - of.at(x, y, -1, 0));
        const float dy = of.gain() / 2 * (of.at(x, y, 0, 1) - of.at(x, y, 0, -1));
        length(x, y) = sqrtf(dx * dx + dy * dy);
        products(x, y, 0) = dx * dx;
        products(x, y, 1) = dx * dy;
        products(x, y, 2) = dy * dy;
    }
};

/// The roots of the structure tensor's eigenvalues, the greater first.
struct StructureJob {
    ConstFloatPlanes products;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        const float mean = (products(x, y, 0) + products(x, y, 2)) / 2;
        const float half = products(x, y, 0) - mean;
        const float spread = sqrtf(half * half + products(x, y, 1) * products(x, y, 1));
        target(x, y, 0) = sqrtf(mean + spread);
        // The root would magnify the rounding error along a clean edge.
        target(x, y, 1) = sqrtf(greater(mean - spread, 1e-4F * mean));
    }
};

} // namespace daub
