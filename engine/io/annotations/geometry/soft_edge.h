#pragma once

#include "engine/data/image.h"

namespace daub::io::exports {

/// Opacity in [0, 1] from a mask of 0 and 1. Near the mask's edge it is the guided filter of He, Sun and
/// Tang, which follows the image's colours; elsewhere it is the mask.
Raster<float> softened(const Raster<std::uint8_t>& mask, const Image& image);

} // namespace daub::io::exports
