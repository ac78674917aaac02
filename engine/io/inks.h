// The colours that a layer was painted with, and where each of them is.
#pragma once

#include "engine/io/paint_layer.h"

namespace daub::io {

struct Painting {
    std::vector<Rgba> inks;
    Raster<std::uint8_t> strokes; ///< 0 for the ground, or one more than an index into `inks`.
};

/// Every colour is an ink. Throws Error if there are more than there can be labels.
Painting hardPainting(const PaintLayer& layer);

/// Fades and blends are no inks, and go to the ink that makes up at least half of them.
/// Throws Error if the colours are not those of a few brushes.
Painting softPainting(const PaintLayer& layer);

} // namespace daub::io
