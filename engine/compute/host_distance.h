#pragma once

#include "engine/data/planes.h"

namespace daub {

/// `Backend::distanceToStrokes` for planes in host memory.
void distancesOnHost(ConstLabelPlane strokes, LabelId label, FloatPlanes target);

} // namespace daub
