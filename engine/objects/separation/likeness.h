#pragma once

#include "engine/data/image.h"

namespace daub {

/// The network's two planes, on a grid whose pixels each cover `cell` x `cell` of the image's: the share that
/// a label covers, and how far the colours go from those of its surroundings towards its own.
Raster<float> coverAndLikeness(const Image& image, const LabelMap& labels, LabelId label, double cell);

} // namespace daub
