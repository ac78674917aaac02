// DINOv2 small (Oquab and others, 2023), a vision transformer.
#pragma once

#include "engine/base/monitor.h"
#include "engine/cues/encoders/layers.h"

namespace daub {

namespace dinov2 {
constexpr int pictureSide = 518;
constexpr int side = 37;
constexpr int channels = 384;
} // namespace dinov2

/// The last layer's patch tokens, as a square. The picture has ImageNet's mean and deviation taken out.
Raster<float> encodeWithDinov2(Layers& layers, ConstFloatPlanes picture, const Monitor& monitor);

} // namespace daub
