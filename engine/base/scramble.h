#pragma once

#include "engine/base/geometry.h"

#include <cstdint>

namespace daub {

/// The finaliser of SplitMix64: lots that depend on their key alone, and so survive edits elsewhere.
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

constexpr std::uint64_t scramble(Point pixel) {
    return scramble((static_cast<std::uint64_t>(pixel.y) << 32 | static_cast<std::uint64_t>(pixel.x)) + 1);
}

} // namespace daub
