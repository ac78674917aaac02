#pragma once

#include "engine/filters/lines.h"
#include "engine/filters/monitor.h"
#include "engine/filters/settings.h"
#include "engine/planes.h"

namespace daub {

/// Links what RidgePointsJob found, in host memory, into lines that have no widths yet.
LineSet linkPoints(ConstFloatPlanes points, const StegerSettings& settings, const Monitor& monitor);

} // namespace daub
