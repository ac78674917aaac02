// Binomial smoothing. Each plane is filtered on its own.
#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/device_raster.h"
#include "engine/compute/formulas/mapping_jobs.h"
#include "engine/compute/formulas/separable.h"

namespace daub {

enum class LowPassTaps { Three, Five, Nine };
enum class Axes { Both, X, Y };

struct LowPassSettings {
    LowPassTaps taps = LowPassTaps::Five;
    Axes axes = Axes::Both;
    bool decimate = false;
    int levels = 1;
    bool pyramid = false;
    bool asFeature = false;

    bool operator==(const LowPassSettings&) const = default;
};

/// What one pass does to an image of this size, for Backend::convolve.
Separable<float> lowPassFilter(const LowPassSettings& settings, Size size);

/// As many passes as there are levels.
DeviceRaster<float> lowPass(Backend& backend, ConstFloatPlanes source, const LowPassSettings& settings);
Placement lowPassPlacement(const LowPassSettings& settings, Size source);

/// The source and the result of each decimating pass, from left to right along the top, on zeros.
DeviceRaster<float> lowPassPyramid(Backend& backend, ConstFloatPlanes source, LowPassSettings settings);

} // namespace daub
