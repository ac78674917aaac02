// Whether a file is read as one array, or a page at a time.
#pragma once

#include "engine/io/files/file.h"

namespace daub::io {

/// Whether it is a picture, a TIFF or a NumPy array. Anything else is only ever read whole.
bool hasPages(const std::filesystem::path& path);

/// How much of a file belongs together. Each includes those before it.
enum class Joining {
    Nothing,  ///< But an overview is passed over, and what is too large for memory is read in parts.
    Channels, ///< Unless there are slices too.
    Slices
};

/// The axes with which to read a file that has pages; empty if its first page will do, or if it cannot be
/// read.
std::string axesToReadWhole(const std::filesystem::path& path, Joining joining);

} // namespace daub::io
