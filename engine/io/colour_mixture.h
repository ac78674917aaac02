#pragma once

#include "engine/planes.h"

#include <span>
#include <vector>

namespace daub::io {

struct ColourMixture {
    std::vector<float> shares; ///< One for each ingredient; they add up to 1.
    float error = 0;           ///< How far the mixture is from the colour, in levels of one component.
};

/// The mixture nearest to a colour, with as much of the first ingredient as will do. Ingredients may have
/// been mixed as sRGB values or, as in GIMP, as light.
ColourMixture unmix(Rgba colour, std::span<const Rgba> ingredients);

} // namespace daub::io
