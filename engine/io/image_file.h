#pragma once

#include "engine/io/file.h"
#include "engine/io/stored_image.h"

namespace daub::io {

/// A picture, a TIFF's page or a NumPy array, upright, with its format recognised by content.
/// Pages count from 0; the Error for one that does not exist says how many there are.
Image decodeImage(ByteView file, int page = 0);

/// The same for arithmetic on the file's own numbers, where an array's values must all be finite.
Image decodeFiniteImage(ByteView file);

/// What the file holds, for callers that take it for something other than an image.
StoredImage decodeStored(ByteView file, int page, Intent intent);

/// 1 for anything but a TIFF stack.
int countPages(ByteView file);

} // namespace daub::io
