#pragma once

#include <array>

namespace daub::matting {

using Colour = std::array<float, 3>;

inline Colour difference(const Colour& a, const Colour& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

inline float dot(const Colour& a, const Colour& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

inline Colour plusTimes(const Colour& a, float factor, const Colour& b) {
    return {a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]};
}

} // namespace daub::matting
