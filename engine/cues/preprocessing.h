// Makes a region's colour the same at its rim as in its middle, and wherever in the image it lies.
#pragma once

#include "engine/compute/backend.h"

namespace daub {

/// Smooths noise and steepens blurred edges, in each plane on its own.
void flatten(Backend& backend, FloatPlanes colour, int passes);

/// Subtracts this share of the shading that the gentle slopes of the image imply. Steps between regions
/// do not count as shading, and each plane keeps its mean.
void correctShading(Backend& backend, FloatPlanes colour, double share);

} // namespace daub
