// An image's part, kept between runs as fields of the form LENGTH:BYTES.
#pragma once

#include "engine/io/annotations/writer.h"

namespace daub::io::exports {

Bytes encodePart(const Part& part);

/// Throws Error unless it is whole.
Part decodePart(ByteView file);

} // namespace daub::io::exports
