// The limits that all picture formats share.
#pragma once

#include "engine/base/geometry.h"

namespace daub::io {

/// Throws Error for a size that is too large to decode. Readers call it before allocating.
void requireReadableSize(Size size);
/// The same for formats whose lengths can be anything, and which have any number of channels or slices.
void requireReadableSize(std::size_t width, std::size_t height, std::size_t planes);

/// The same, and also if reading that many planes of floats would take more memory than is free.
void requireRoomFor(std::size_t width, std::size_t height, std::size_t planes);
/// Throws Error, which begins with `subject`, unless that many bytes are free.
void requireFreeMemory(const std::string& subject, std::size_t bytes);

} // namespace daub::io
