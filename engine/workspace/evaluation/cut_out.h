// Makes a harder case, of two labels and few strokes, from one that is painted in full.
#pragma once

#include "engine/data/raster.h"

namespace daub {

struct CutOut {
    static constexpr LabelId background = 1;
    static constexpr LabelId object = 2;

    LabelMap truth;
    LabelMap strokes; ///< The object's largest, and the three largest of the other labels'.
};

/// The object is the label with the fewest true pixels on the image's frame, or else the larger, among those
/// that are painted and have 2% of the truth. Throws Error if there is none, or no other label is painted.
CutOut cutOutOf(const LabelMap& truth, const LabelMap& strokes);

} // namespace daub
