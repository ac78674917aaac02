#pragma once

#include "engine/compute/backend.h"
#include "engine/data/raster.h"

namespace daub {

/// From `coverAndLikeness`, a relief with a hill for each object: 1 along its middle, 0 at its outline and
/// where it meets another. A small U-Net makes it, whose twin is
/// resources/models/training/objects/network.py.
Raster<float> reliefOf(Backend& backend, const Raster<float>& planes);

} // namespace daub
