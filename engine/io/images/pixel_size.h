#pragma once

#include "engine/data/image.h"
#include "engine/data/image_source.h"

#include <span>
#include <string_view>

namespace daub::io {

/// Those that a pixel's size can be given in.
std::span<const std::string_view> lengthUnits();

/// The one of those that a file or a user means by that symbol or word; empty if there is none.
std::string unitNamed(std::string_view name);
/// These take one of `lengthUnits`, and give nothing or 0 for any other. The word is OME-Zarr's.
std::string_view wordForUnit(std::string_view unit);
double metresIn(std::string_view unit);

/// From lengths along x, y and z, each in its own unit. Empty unless the first two are sound; a z that is not
/// becomes 0.
std::optional<Spacing> spacingFrom(const std::array<double, 3>& lengths,
                                   const std::array<std::string, 3>& units);
/// From "Z,Y,X" or "Y,X", which a unit may follow. Throws Error, saying what it takes.
Spacing parseSpacing(std::string_view text);

/// From text such as "0.25um". Throws Error, saying what it takes.
Calibration parsePixelSize(std::string_view text);

} // namespace daub::io
