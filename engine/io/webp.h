#pragma once

#include "engine/io/file.h"
#include "engine/io/stored_image.h"

namespace daub::io {

bool isWebp(ByteView file);

/// Of an animation, the first frame.
StoredImage decodeWebp(ByteView file);

} // namespace daub::io
