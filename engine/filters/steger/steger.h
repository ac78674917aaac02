// Steger's line detector, on one grey plane.
#pragma once

#include "engine/base/monitor.h"
#include "engine/compute/backend.h"
#include "engine/compute/device_raster.h"
#include "engine/filters/steger/lines.h"

namespace daub {

/// The Gaussian (order 0) or its first or second derivative, integrated over each pixel, from -R to R.
std::vector<double> gaussianKernel(double sigma, int order);

/// A plane for each StegerMap.
DeviceRaster<float> stegerMaps(Backend& backend, ConstFloatPlanes grey, const StegerSettings& settings);

/// Finds the sub-pixel points in those maps, links them and measures their widths.
LineSet findLines(Backend& backend, ConstFloatPlanes maps, const StegerSettings& settings,
                  const Monitor& monitor = unwatched);

} // namespace daub
