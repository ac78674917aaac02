#pragma once

#include "engine/io/files/file.h"

namespace daub::io {

enum class Compression { None, Zlib, Gzip, Zstd, Blosc };

/// Quickly rather than tightly.
Bytes compressed(ByteView bytes, Compression method);
/// Throws Error unless that gives exactly so many bytes.
Bytes decompressed(ByteView bytes, Compression method, std::size_t size);

} // namespace daub::io
