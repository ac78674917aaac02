#pragma once

#include "engine/cues/features.h"
#include "engine/cues/inputs.h"
#include "engine/cues/stroke_grid.h"

namespace daub {

/// Of many labels, only a few have a chance at any one place. Those that never meet are treated as one label
/// by the cues and the solver, and told apart again by place.
struct SharedPlanes {
    /// Up to so many labels, each has a plane of its own.
    static constexpr int mostUnshared = 64;
    /// They need position to count.
    static bool areCalledFor(const Inputs& inputs);

    SharedPlanes(Backend& backend, const Features& features, const LabelMap& painted,
                 const Parameters& parameters);

    StrokeGrid::StandIns standIns = StrokeGrid::themselves(); ///< The lowest id on each label's plane.
    int cell;                                                 ///< In working pixels.
    Raster<LabelId> owners; ///< For each stand-in, ascending, the label that it means in each cell.
};

} // namespace daub
