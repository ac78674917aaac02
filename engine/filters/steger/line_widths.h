#pragma once

#include "engine/filters/steger/lines.h"

namespace daub {

/// Fills in the distances to edges that were not found, and then the widths.
void completeWidths(Line& line, const StegerSettings& settings);

/// The width of the bar whose edges, smoothed by `sigma`, seem to be `blurred` apart; 0 if there is none.
double unblurredWidth(double blurred, double sigma);

} // namespace daub
