#pragma once

#include "engine/io/file.h"
#include "engine/io/stored_image.h"

namespace daub::io {

/// A picture, a TIFF's page or a NumPy array, upright, with its format recognised by content.
/// Pages count from 0; the Error for one that does not exist says how many there are.
Image decodeImage(ByteView file, int page = 0);

/// For arithmetic on the file's own numbers: colours from 0 to 255 that it holds as floats stay so, and
/// an array's values must all be finite.
Image decodeImageAsStored(ByteView file);

/// What the file holds, for callers that take it for something other than an image.
StoredImage decodeStored(ByteView file, int page = 0);

/// 1 for anything but a TIFF stack.
int countPages(ByteView file);

/// Whether the extension, in any case, is one that pictures readable here usually have.
bool hasImageExtension(const std::filesystem::path& path);

} // namespace daub::io
