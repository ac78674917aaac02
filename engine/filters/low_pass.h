// Binomial smoothing. Each plane is filtered on its own.
#pragma once

#include "engine/backend.h"
#include "engine/device_raster.h"
#include "engine/filters/settings.h"

namespace daub {

/// What one pass does to an image of this size, for Backend::convolve.
Separable<float> lowPassFilter(const LowPassSettings& settings, Size size);

/// As many passes as there are levels.
DeviceRaster<float> lowPass(Backend& backend, ConstFloatPlanes source, const LowPassSettings& settings);
Placement lowPassPlacement(const LowPassSettings& settings, Size source);

/// The source and the result of each decimating pass, from left to right along the top, on zeros.
DeviceRaster<float> lowPassPyramid(Backend& backend, ConstFloatPlanes source, LowPassSettings settings);

} // namespace daub
