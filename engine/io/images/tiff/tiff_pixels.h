// The samples of a TIFF's current page, out of its strips or tiles.
#pragma once

#include "engine/io/images/samples.h"
#include "engine/io/images/tiff/tiff_handle.h"

#include <optional>

namespace daub::io {

/// The stored value that GDAL writes where nothing was measured.
std::optional<double> noDataValue(const TiffHandle& tiff);

/// Throws Error for a type that cannot be read.
SampleType tiffSampleType(const TiffHandle& tiff);

/// A plane for each stored sample, which has an entry in `scales`. Orientation is not applied. Without an
/// area, it is the whole page.
template <typename T>
Raster<T> readTiffSamples(const TiffHandle& tiff, std::span<const SampleScale> scales,
                          const std::optional<Rect>& area);

/// Red, green and blue at eight bits, for the colour models that libtiff converts, such as YCbCr.
template <typename T>
Raster<T> readTiffAsRgb(const TiffHandle& tiff, const std::optional<Rect>& area);

} // namespace daub::io
