// Where another stroke is likely to help most.
#pragma once

#include "engine/data/raster.h"

#include <optional>
#include <vector>

namespace daub {

/// A region whose labels may well be wrong.
struct Doubt {
    Point pixel;               ///< In the image: unpainted, and deep inside the region.
    Rect bounds;               ///< In the image.
    std::optional<int> z = {}; ///< Its slice, if all of a volume was searched.
};

/// A grid whose pixels each cover `cell` x `cell` of an image's.
struct Uncertainty {
    Size image;
    int cell = 1;
    Raster<float> chance;            ///< That the pixel's label is wrong; 0 where it is painted.
    Raster<std::uint8_t> contenders; ///< Two planes: a number for that label, and one for its closest rival.
};

/// At most `most` separate regions, the heaviest first: that whose core has the greatest expected error, as
/// a share of the areas of the labels involved.
std::vector<Doubt> findDoubts(const Uncertainty& uncertainty, int most);

} // namespace daub
