#pragma once

#include "engine/data/raster.h"
#include "engine/matting/colour.h"

namespace daub::matting {

/// The weighted mean of the colours near each pixel, reaching as far as it takes to find any weight.
class LocalColour {
public:
    LocalColour(const Raster<Colour>& colours, const Raster<float>& weights);

    Colour at(Point pixel) const;

private:
    /// Red, green, blue and weight, at half the size.
    Raster<std::array<float, 4>> mMeans;
};

} // namespace daub::matting
