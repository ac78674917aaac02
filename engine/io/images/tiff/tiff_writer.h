#pragma once

#include "engine/data/image.h"
#include "engine/data/image_source.h"
#include "engine/io/files/file.h"

#include <optional>

namespace daub::io {

/// A grey page for each plane of float, double, uint8, uint16 or uint32. So that ImageJ opens it, the file
/// has uncompressed strips, and is classic TIFF up to 4 GiB.
template <typename T>
Bytes encodeTiff(const Raster<T>& pages, const std::optional<Calibration>& calibration = {});
/// The same as ImageJ's hyperstack, of the layout's slices and spacing.
template <typename T>
Bytes encodeHyperstack(const Raster<T>& slices, const ImageLayout& layout);

} // namespace daub::io
