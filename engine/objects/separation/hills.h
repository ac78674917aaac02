#pragma once

#include "engine/data/raster.h"

namespace daub {

/// A watershed of a relief, upside down.
struct Hills {
    Raster<int> index;        ///< Of each cell's hill; 0 where the relief is.
    std::vector<float> peaks; ///< By that index.
};

/// A summit is a hill of its own if it is at least `lowestPeak` high, and rises by `prominence` from the pass
/// to any higher one.
Hills hillsOf(const Raster<float>& relief, float prominence, float lowestPeak);

} // namespace daub
