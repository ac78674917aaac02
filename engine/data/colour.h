// sRGB (IEC 61966-2-1) to CIELAB under D65, as constants that scalar and vector code share.
#pragma once

#include "engine/base/geometry.h"

namespace daub::lab {

constexpr float gammaKnee = 0.04045F;
constexpr float gammaSlope = 12.92F;
constexpr float gammaOffset = 0.055F;
constexpr float gammaExponent = 2.4F;

/// Weights of linear red, green and blue.
struct Mix {
    float red;
    float green;
    float blue;
};

// Rows of the RGB to XYZ matrix, each divided by the white point.
DAUB_HOST_DEVICE constexpr Mix mixForX() {
    return {0.4339499F, 0.3762098F, 0.1898403F};
}
DAUB_HOST_DEVICE constexpr Mix mixForY() {
    return {0.2126729F, 0.7151521F, 0.0721750F};
}
DAUB_HOST_DEVICE constexpr Mix mixForZ() {
    return {0.0177566F, 0.1094680F, 0.8727754F};
}

constexpr float rootKnee = 216.0F / 24389;
constexpr float rootSlope = 841.0F / 108;
constexpr float rootOffset = 4.0F / 29;

// L, a and b are these multiples of the cube roots, over 100.
constexpr float lightnessScale = 1.16F;
constexpr float lightnessOffset = 0.16F;
constexpr float aScale = 5;
constexpr float bScale = 2;

} // namespace daub::lab
