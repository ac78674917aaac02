// What a TIFF page's samples mean: colours, measurements, alpha or nothing.
#pragma once

#include "engine/io/images/stored_image.h"
#include "engine/io/images/tiff/tiff_handle.h"

namespace daub::io {

/// The channels of the page or of an area, not yet upright. Alpha, a palette, the scale and whether they are
/// colours go to `extras`. `description` is the first page's.
template <typename T>
Raster<T> readTiffChannels(const TiffHandle& tiff, std::string_view description, Intent intent,
                           StoredImage& extras, const std::optional<Rect>& area = {});

} // namespace daub::io
