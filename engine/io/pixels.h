// What all picture formats share.
#pragma once

#include "engine/image.h"

namespace daub::io {

/// Throws Error for a size that is too large to decode. Readers call it before allocating.
void requireReadableSize(Size size);
/// The same for formats whose lengths can be anything, and which have any number of channels or slices.
void requireReadableSize(std::size_t width, std::size_t height, std::size_t planes);

/// Copies a row of interleaved samples, `step` (1, 3 or 4) to a pixel, into the planes, scaled to [0, 1].
void spreadRow(const std::uint8_t* row, int step, FloatPlanes target, int y);
void spreadRow(const std::uint16_t* row, int step, FloatPlanes target, int y);

/// Three planes are sRGB, unless they use little of the range; one is grey.
Image photoFrom(Raster<float> samples);
/// The same if every value lies in [0, 1], which floats need not; otherwise the planes are measurements.
Image photoOrMeasurementsFrom(Raster<float> samples);

} // namespace daub::io
