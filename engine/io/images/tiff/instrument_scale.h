#pragma once

#include "engine/data/image.h"
#include "engine/io/images/tiff/tiff_handle.h"

#include <optional>

namespace daub::io {

/// The size of the page's pixels, not yet upright, by OME's XML, Aperio's description or GeoTIFF's keys.
/// `description` is the first page's.
std::optional<Calibration> instrumentScale(const TiffHandle& tiff, std::string_view description);

} // namespace daub::io
