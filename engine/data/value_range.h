// Where an image's values lie, whatever a few hot pixels or a saturated patch say.
#pragma once

#include "engine/data/planes.h"

#include <functional>
#include <optional>

namespace daub {

/// From the least finite value to the greatest; never empty.
ValueRange fullRange(ConstFloatPlanes planes);

/// The two functions below look at every so many pixels, and ask for the whole range only if those are nearly
/// all alike.
std::size_t samplingStep(Size size, int planes);
using WholeRange = std::function<ValueRange(ConstFloatPlanes)>;

/// The span of a host plane's finite values, outliers left aside; never empty.
ValueRange robustRange(ConstFloatPlanes plane, const WholeRange& whole = fullRange);

/// The sample that stands for white in planes of red, green and blue: the top of the fewest bits that hold
/// them. `fullScale` is the stored value of a sample of 1. Empty if they are negative, and so not light.
std::optional<float> whiteLevel(ConstFloatPlanes colours, double fullScale,
                                const WholeRange& whole = fullRange);

} // namespace daub
