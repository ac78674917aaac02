#pragma once

#include "engine/data/objects.h"

namespace daub {

/// How far the middle of a usual object lies from its outline, in pixels. `regions` are those of the label,
/// and `painted` its strokes, beside which much smaller things do not count.
double usualDepth(const LabelMap& labels, const Objects& regions, const Runs& painted);

} // namespace daub
