#pragma once

#include "engine/image.h"
#include "engine/io/file.h"

namespace daub::io {

/// A picture, a TIFF's first page or a NumPy array, upright, with its format recognised by content.
Image decodeImage(ByteView file);
/// The same, with the file named in any Error.
Image readImage(const std::filesystem::path& path);

/// Whether the extension, in any case, is one that pictures readable here usually have.
bool hasImageExtension(const std::filesystem::path& path);

} // namespace daub::io
