// The wavelet transform of a file, which may hold a signal, an image or a volume.
#pragma once

#include "engine/workspace/transform/transform_plan.h"

#include <filesystem>

namespace daub {

/// Reads an image, a multi-page TIFF or a .npy array, and writes .npy, TIFF or a PNG picture. Returns a
/// summary such as "64 x 64 x 16, levels 3, 3, 2". Throws Error.
std::string transformFile(Backend& backend, const std::filesystem::path& input,
                          const std::filesystem::path& output, const TransformRequest& request);

} // namespace daub
