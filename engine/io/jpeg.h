#pragma once

#include "engine/io/file.h"
#include "engine/io/stored_image.h"

namespace daub::io {

bool isJpeg(ByteView file);

/// Missing or corrupt pixel data throws Error, where most decoders would fill in grey.
StoredImage decodeJpeg(ByteView file);

} // namespace daub::io
