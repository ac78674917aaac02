// Comparing the colours of strokes.
#pragma once

#include "engine/data/planes.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace daub::io {

constexpr Rgba opaqueBlack{0, 0, 0, 255};
constexpr Rgba opaqueWhite{255, 255, 255, 255};

/// Colours that are no further apart stand for the same label.
constexpr int sameLabelDistance = 12;

/// The greatest difference in red, green or blue.
inline int colourDistance(Rgba first, Rgba second) {
    return std::max({std::abs(first.red - second.red), std::abs(first.green - second.green),
                     std::abs(first.blue - second.blue)});
}

/// What is left of white when a picture's colours are reduced.
inline bool isOffWhite(Rgba colour) {
    return colour.alpha == 255 && colourDistance(colour, opaqueWhite) < 16;
}

inline bool isGreyColour(Rgba colour) {
    return colour.red == colour.green && colour.red == colour.blue;
}

inline Rgba madeOpaque(Rgba colour) {
    return {colour.red, colour.green, colour.blue, 255};
}

inline std::uint32_t colourKey(Rgba colour) {
    return std::bit_cast<std::uint32_t>(madeOpaque(colour));
}

} // namespace daub::io
