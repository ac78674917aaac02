// The Gaussian derivatives from which Steger's detector finds lines.
#pragma once

#include "engine/data/planes.h"

#include <cmath>

namespace daub {

/// The order of the planes of derivatives.
enum RidgePlane { RidgeStrength, RidgeX, RidgeY, RidgeXx, RidgeXy, RidgeYy, RidgePlaneCount };

/// The Gaussian and its two derivatives at the offsets from 0 to the radius, in the back end's memory.
/// They are correlated with the image; the first derivative changes sign on the other side.
struct DerivativeTaps {
    struct alignas(16) Tap {
        float smooth;
        float slope;
        float curve;
    };

    const Tap* taps;
    int radius;
    float polarity; ///< -1 for bright lines and 1 for dark ones.
};

/// The Hessian's eigenvalue of greater magnitude; the lower one if they tie.
DAUB_HOST_DEVICE inline float mainCurvature(float xx, float xy, float yy) {
    const float mean = (xx + yy) / 2;
    const float half = (xx - yy) / 2;
    const float spread = sqrtf(half * half + xy * xy);
    return mean > 0 ? mean + spread : mean - spread;
}

} // namespace daub
