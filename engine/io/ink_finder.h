#pragma once

#include "engine/io/paint_layer.h"

namespace daub::io {

/// Colours that are closer than this are one ink. Greys are ids, which may all be dark.
int inkTolerance(const PaintLayer& layer);

/// The colours of the brushes that painted a layer with soft edges. Gives up once there are more than labels.
std::vector<Rgba> findInks(const PaintLayer& layer);

} // namespace daub::io
