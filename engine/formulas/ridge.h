// The per-pixel steps of Steger's line detector.
#pragma once

#include "engine/planes.h"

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

/// The order of the planes that RidgePointsJob fills. The offset runs along the normal to the line.
enum PointPlane { PointStrength, PointNormalX, PointNormalY, PointOffset, PointGradient, PointPlaneCount };

/// Pixels that are no candidates get a strength of zero.
struct RidgePointsJob {
    /// Half a pixel, with some slack against gaps.
    static constexpr float mostOffset = 0.6F;

    ConstFloatPlanes maps;
    float leastStrength;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        const float rx = maps(x, y, RidgeX);
        const float ry = maps(x, y, RidgeY);
        const float xx = maps(x, y, RidgeXx);
        const float xy = maps(x, y, RidgeXy);
        const float yy = maps(x, y, RidgeYy);
        const float curvature = mainCurvature(xx, xy, yy);
        // Either row of the singular matrix gives the eigenvector; the longer one is the more exact.
        const bool firstRow = fabsf(curvature - xx) > fabsf(curvature - yy);
        const float alongX = firstRow ? xy : curvature - yy;
        const float alongY = firstRow ? curvature - xx : xy;
        const float length = sqrtf(alongX * alongX + alongY * alongY);
        const float normalX = length > 0 ? alongX / length : 1;
        const float normalY = length > 0 ? alongY / length : 0;
        const float offset = curvature != 0 ? -(rx * normalX + ry * normalY) / curvature : 0;
        const float strength = maps(x, y, RidgeStrength);
        const bool near = fabsf(offset * normalX) <= mostOffset && fabsf(offset * normalY) <= mostOffset;
        target(x, y, PointStrength) = strength >= leastStrength && near ? strength : 0;
        target(x, y, PointNormalX) = normalX;
        target(x, y, PointNormalY) = normalY;
        target(x, y, PointOffset) = offset;
        target(x, y, PointGradient) = sqrtf(rx * rx + ry * ry);
    }
};

} // namespace daub
