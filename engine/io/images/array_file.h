// The formats that keep floats.
#pragma once

#include "engine/io/images/npy.h"
#include "engine/io/images/tiff/tiff_writer.h"

namespace daub::io {

inline bool hasArrayExtension(const std::filesystem::path& path) {
    const std::string extension = extensionOf(path);
    return extension == ".npy" || extension == ".tif" || extension == ".tiff";
}

/// As .npy with that many dimensions, or as TIFF; the path must have one of their extensions.
template <typename T>
Bytes encodeArray(const std::filesystem::path& path, const Raster<T>& values, int dimensions,
                  const std::optional<Calibration>& calibration = {}) {
    return extensionOf(path) == ".npy" ? encodeNpy(values, dimensions) : encodeTiff(values, calibration);
}

} // namespace daub::io
