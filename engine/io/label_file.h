// Label maps as PNG: the grey value or palette index is the label id, and 0 is unpainted.
#pragma once

#include "engine/raster.h"

#include <filesystem>

namespace daub::io {

/// Throws Error naming file and cause.
LabelMap readLabelMap(const std::filesystem::path& path);

/// As readLabelMap, and also refuses a map that is not the size of its image.
LabelMap readScribbles(const std::filesystem::path& path, Size imageSize);

/// Writes 8-bit grey. On failure it throws Error and leaves any earlier file as it was.
void writeLabelMap(const std::filesystem::path& path, const LabelMap& labels);

} // namespace daub::io
