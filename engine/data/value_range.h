// Where an image's values lie, whatever a few hot pixels or a saturated patch say.
#pragma once

#include "engine/data/planes.h"

#include <optional>

namespace daub {

/// The span of a host plane's finite values, outliers left aside; never empty.
ValueRange robustRange(ConstFloatPlanes plane);

/// The sample that stands for white in planes of red, green and blue: the top of the fewest bits that hold
/// them. `fullScale` is the stored value of a sample of 1. Empty if they are negative, and so not light.
std::optional<float> whiteLevel(ConstFloatPlanes colours, double fullScale);

} // namespace daub
