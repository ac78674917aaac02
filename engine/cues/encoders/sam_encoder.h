// The image encoder of SAM 2.1 tiny (Ravi and others, 2024): a Hiera transformer and a feature pyramid.
#pragma once

#include "engine/base/monitor.h"
#include "engine/cues/encoders/layers.h"

#include <vector>

namespace daub {

namespace sam {
constexpr int pictureSide = 1024;
/// Of the coarsest embedding.
constexpr int side = 64;
constexpr int channels = 256;
/// Of the finest embedding, and of masks.
constexpr int maskSide = 4 * side;
} // namespace sam

/// Three squares, from fine to coarse. The picture has ImageNet's mean and deviation taken out.
std::vector<Raster<float>> encodeWithSam(Layers& layers, ConstFloatPlanes picture, const Monitor& monitor);

} // namespace daub
