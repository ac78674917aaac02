#pragma once

#include "engine/data/image.h"

#include <span>
#include <string_view>

namespace daub::io {

/// Those that a pixel's size can be given in.
std::span<const std::string_view> lengthUnits();

/// From text such as "0.25um". Throws Error, saying what it takes.
Calibration parsePixelSize(std::string_view text);

} // namespace daub::io
