// Per-pixel steps that turn the model's quantities into pictures.
#pragma once

#include "engine/data/planes.h"

#include <cmath>

namespace daub {

DAUB_HOST_DEVICE inline Rgba greyPixel(float share) {
    const std::uint8_t level = nearestByte(255 * share);
    return {level, level, level, 255};
}

/// One label's probability, from every label's log density or log odds.
DAUB_HOST_DEVICE inline float likelihood(const ConstFloatPlanes& scores, int x, int y, int plane) {
    float sum = 0;
    for (int other = 0; other < scores.count; ++other) {
        sum += expf(scores(x, y, other) - scores(x, y, plane));
    }
    return 1 / sum;
}

struct LikelihoodPictureJob {
    ConstFloatPlanes scores;
    int shown; ///< Past the last plane for a label with no strokes.
    Planes<Rgba> target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        target(x, y) = greyPixel(shown < scores.count ? likelihood(scores, x, y, shown) : 0);
    }
};

struct GreyPictureJob {
    ConstFloatPlanes values;
    Planes<Rgba> target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        target(x, y) = greyPixel(values(x, y));
    }
};

/// Mixes the planes' colours by a solution `level` halvings below the target.
struct SoftPictureJob {
    ConstFloatPlanes solution;
    int level;
    Rgba colours[labelIdCount - 1];
    Planes<Rgba> target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        float red = 0;
        float green = 0;
        float blue = 0;
        for (int plane = 0; plane < solution.count; ++plane) {
            const float share = solution(x >> level, y >> level, plane);
            red += share * static_cast<float>(colours[plane].red);
            green += share * static_cast<float>(colours[plane].green);
            blue += share * static_cast<float>(colours[plane].blue);
        }
        target(x, y) = {nearestByte(red), nearestByte(green), nearestByte(blue), 255};
    }
};

} // namespace daub
