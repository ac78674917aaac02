#pragma once

#include "engine/io/file.h"
#include "engine/raster.h"

namespace daub::io {

bool isJpeg(ByteView file);

/// Grey or RGB planes in [0, 1], as stored: EXIF orientation is the caller's to apply.
/// Missing or corrupt pixel data throws Error, where most decoders would fill in grey.
Raster<float> decodeJpeg(ByteView file);

} // namespace daub::io
