// Per-pixel steps that turn the model's quantities into pictures.
#pragma once

#include "engine/compute/formulas/plane_owners.h"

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
    PlaneOwners owners;
    LabelId shown;
    Planes<Rgba> target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        int plane = 0;
        while (plane < scores.count && owners(x, y, plane) != shown) {
            ++plane;
        }
        target(x, y) = greyPixel(plane < scores.count ? likelihood(scores, x, y, plane) : 0);
    }
};

struct GreyPictureJob {
    ConstFloatPlanes values;
    Planes<Rgba> target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        target(x, y) = greyPixel(values(x, y));
    }
};

/// Mixes the labels' colours by a solution `level` halvings below the target.
struct SoftPictureJob {
    ConstFloatPlanes solution;
    int level;
    PlaneOwners owners;
    Rgba palette[labelIdCount];
    Planes<Rgba> target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        float red = 0;
        float green = 0;
        float blue = 0;
        for (int plane = 0; plane < solution.count; ++plane) {
            const float share = solution(x >> level, y >> level, plane);
            const Rgba colour = palette[owners(x, y, plane)];
            red += share * static_cast<float>(colour.red);
            green += share * static_cast<float>(colour.green);
            blue += share * static_cast<float>(colour.blue);
        }
        target(x, y) = {nearestByte(red), nearestByte(green), nearestByte(blue), 255};
    }
};

} // namespace daub
