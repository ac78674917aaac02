#pragma once

#include "engine/filters/lines.h"
#include "engine/filters/settings.h"
#include "engine/planes.h"

namespace daub {

/// Finds the edges on both sides of each point. `gradient` is the gradient's length, in host memory.
void measureWidths(Line& line, ConstFloatPlanes gradient, const StegerSettings& settings);

/// The width of the bar whose edges, smoothed by `sigma`, seem to be `blurred` apart; 0 if there is none.
double unblurredWidth(double blurred, double sigma);

} // namespace daub
