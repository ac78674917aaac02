#pragma once

#include "engine/cues/classifier/examples.h"
#include "engine/parameters/parameters.h"
#include "engine/volumes/painted_sites.h"

#include <optional>

namespace daub {

/// Strokes that mean particular things, each in its place, within a label that surrounds them all.
struct ObjectScene {
    int surround = 0; ///< That label's plane.
    int keyFrame = 0; ///< The first with the most labels painted.
    float spread = 0; ///< Of the widest object's strokes about their middle, in the shortest side of a voxel.
    Raster<float> kernels = {}; ///< As ColourKernels has them.
};

/// Empty if the labels are to be found wherever they recur. `labels` are those of the sites and the examples.
std::optional<ObjectScene> objectSceneOf(const Volume& volume, int level, std::span<const Site> sites,
                                         const Examples& examples, const std::vector<LabelId>& labels,
                                         const Parameters& parameters);

} // namespace daub
