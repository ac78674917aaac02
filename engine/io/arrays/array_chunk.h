// How readers hand over what they have decoded.
#pragma once

#include "engine/io/arrays/stored_array.h"

#include <functional>

namespace daub::io {

/// A decoded box of an array, in this machine's byte order.
struct ArrayChunk {
    const std::uint8_t* bytes;
    SampleType type;
    SampleScale scale;
    Indices start;
    Indices shape;
    Indices strides = {}; ///< In samples. Without them, the last axis is the fastest.
};

/// Fills the part of the window that the chunk covers.
void copyChunk(const ArrayChunk& chunk, const ArrayWindow& window);
/// The same for planes that are one index of each leading axis, and then Y, X and S.
void copyPlanes(const Raster<float>& planes, Indices start, const ArrayWindow& window);

/// Calls `visit` with each index in the box, the last axis fastest.
void forEachArrayIndex(const Indices& start, const Indices& count,
                       const std::function<void(const Indices&)>& visit);

/// Those of a dense array whose axes lie in that order, the slowest first, or else in their own.
Indices stridesOf(const Indices& shape, std::span<const int> order = {});
/// Throws Error unless every length is positive and their product is one that a file can have.
std::size_t elementsIn(const Indices& shape);

} // namespace daub::io
