// The limits that all picture formats share.
#pragma once

#include "engine/base/geometry.h"

namespace daub::io {

/// Of an image that is held in memory whole.
constexpr std::size_t mostPixelsInMemory = 250'000'000;
/// Of one that is read in parts. Its coordinates and its slices' numbers must fit an int at every level.
constexpr int longestSide = 1'000'000;
constexpr int mostSlices = 1'000'000;
/// Larger slices are never held whole if they can be read in parts, and nor are their strokes.
constexpr std::size_t largestUntiledSlice = 64'000'000;

/// Throws Error for a size that is too large to decode. Readers call it before allocating.
void requireReadableSize(Size size);
/// The same for formats whose lengths can be anything, and which have any number of channels or slices.
void requireReadableSize(std::size_t width, std::size_t height, std::size_t planes);

/// The same, and also if reading that many planes of floats would take more memory than is free.
void requireRoomFor(std::size_t width, std::size_t height, std::size_t planes);
/// Throws Error, which begins with `subject`, unless that many bytes are free.
void requireFreeMemory(const std::string& subject, std::size_t bytes);

} // namespace daub::io
