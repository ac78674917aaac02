// From the caller's memory to the engine's types. Both throw Error for a view that makes no sense.
#pragma once

#include "engine/image.h"
#include "library/daub/daub.h"

namespace daub {

/// The image that a file with the same samples gives.
Image imageOf(const ImageView& view);
ConstLabelPlane planeOf(const StrokeView& view, Size imageSize);

} // namespace daub
