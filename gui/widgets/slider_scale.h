// Where a numeric setting's values lie along a slider. Position 0 is "off" for a setting that has one.
#pragma once

#include "engine/parameters/parameters.h"

namespace daub::gui {

int lastSliderPosition(const ParameterSpec& spec);
/// A short number that the setting accepts, so that what the field shows is exactly what is used.
double valueAtPosition(const ParameterSpec& spec, int position);
int positionOfValue(const ParameterSpec& spec, double value);

} // namespace daub::gui
