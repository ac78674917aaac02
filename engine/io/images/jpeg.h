#pragma once

#include "engine/io/images/png.h"

namespace daub::io {

/// Whether the file is a readable JPEG that only its EXIF tag makes upright.
bool isTurnedByTag(const std::filesystem::path& path);

/// At high quality, with colour at full resolution. Throws Error if it is too large.
Bytes encodeColourJpeg(const Raster<Pixel<std::uint8_t>>& pixels);

} // namespace daub::io
