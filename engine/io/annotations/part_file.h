// An image's part, kept between runs as fields of the form LENGTH:BYTES.
#pragma once

#include "engine/io/annotations/writer.h"

namespace daub::io::exports {

Bytes encodePart(const Part& part);

/// Throws Error unless it is whole.
Part decodePart(ByteView file);
/// Empty if it is missing or damaged. A damaged one is named when the common files are written.
std::optional<Part> partIfSound(const std::filesystem::path& path);

} // namespace daub::io::exports
