// Netpbm's PBM, PGM and PPM, as text (P1 to P3) or binary (P4 to P6).
#pragma once

#include "engine/io/file.h"
#include "engine/io/stored_image.h"

namespace daub::io {

bool isPnm(ByteView file);

/// At full precision; the header's greatest value becomes 1.
StoredImage decodePnm(ByteView file);

} // namespace daub::io
