#pragma once

#include "engine/cues/features.h"

namespace daub {

/// The context stage's two grids, and what it knows of the image on them. The fine grid has about the same
/// size for every image that is large enough, and the coarse one is half of it each way.
struct ImageCues {
    /// A fine pixel covers `cell` x `cell` working ones.
    ImageCues(Backend& backend, const Features& features, const DensitySettings& settings, int cell);

    /// Colour and texture over the widths that suit a whole region, which follow sigma and beta.
    ConstFloatPlanes broadFeatures() const { return points.view().slice(0, points.count() - 2); }

    double sigma;
    double beta;
    DeviceRaster<float> fineColour;
    DeviceRaster<float> coarseColour;
    DeviceRaster<float> fineEdges;
    DeviceRaster<float> coarseEdges;
    DeviceRaster<float> points;      ///< The broad features, then the position.
    DeviceRaster<Point> voterPixels; ///< A lattice on the coarse grid.
    DeviceRaster<float> voters;      ///< The points there.
};

} // namespace daub
