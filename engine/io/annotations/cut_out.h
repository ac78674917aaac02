#pragma once

#include "engine/base/monitor.h"
#include "engine/data/image.h"
#include "engine/data/runs.h"
#include "engine/io/images/png.h"

namespace daub::io {

/// The label that holds most of the border, for when none is marked as the background.
LabelId commonestOnBorder(const LabelMap& labels);

/// The image without one label, matted along the edge and in `band`. Of uint8 or uint16, not premultiplied.
template <typename Sample>
Raster<Pixel<Sample>> cutOut(const Image& image, const LabelMap& labels, LabelId background, const Runs& band,
                             const Monitor& monitor = unwatched);

} // namespace daub::io
