#pragma once

#include "engine/image.h"
#include "engine/io/file.h"

namespace daub::io {

/// A picture, a TIFF's page or a NumPy array, upright, with its format recognised by content.
/// Pages count from 0; the Error for one that does not exist says how many there are.
Image decodeImage(ByteView file, int page = 0);
/// The same, with the file named in any Error.
Image readImage(const std::filesystem::path& path, int page = 0);

/// 1 for anything but a TIFF stack.
int countPages(ByteView file);

/// Whether the extension, in any case, is one that pictures readable here usually have.
bool hasImageExtension(const std::filesystem::path& path);

} // namespace daub::io
