// The wavelet transform of a file, which may hold a signal, an image or a volume.
#pragma once

#include "engine/filters/wavelet.h"

#include <filesystem>
#include <optional>

namespace daub::io {

struct TransformRequest {
    WaveletFamily family = WaveletFamily::Haar;
    int levels = 3;
    std::optional<PerAxis> axisLevels = {}; ///< Replaces `levels`, and makes an image's transform separable.
    bool inverse = false;
    std::optional<PerAxis> original = {}; ///< The size that the inverse crops to; 0 leaves y or z whole.
    bool doublePrecision = false;         ///< Implied by an input of doubles.
};

/// Reads an image, a multi-page TIFF or a .npy array, and writes .npy, TIFF or a PNG picture. Returns a
/// summary such as "64 x 64 x 16, levels 3, 3, 2". Throws Error.
std::string transformFile(Backend& backend, const std::filesystem::path& input,
                          const std::filesystem::path& output, const TransformRequest& request);

} // namespace daub::io
