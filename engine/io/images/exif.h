// The few facts that matter in EXIF data. Damaged data says nothing.
#pragma once

#include "engine/data/image.h"
#include "engine/io/files/file.h"
#include "engine/io/images/orientation.h"

#include <string_view>

namespace daub::io {

/// Marks EXIF data in a JPEG, and sometimes in other formats.
constexpr std::string_view exifPrefix{"Exif\0\0", 6};

Orientation orientationInExif(ByteView exif);
std::optional<PrintResolution> resolutionInExif(ByteView exif);

} // namespace daub::io
