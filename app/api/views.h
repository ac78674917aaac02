// From the caller's memory to the engine's types. Both throw Error for a view that makes no sense.
#pragma once

#include "app/api/daub/daub.h"
#include "engine/data/image.h"
#include "engine/data/volume.h"

namespace daub {

/// The image that a file with the same samples gives.
Image imageOf(const ImageView& view);
Volume volumeOf(const VolumeView& view);
ConstLabelPlane planeOf(const StrokeView& view, Size imageSize);

} // namespace daub
