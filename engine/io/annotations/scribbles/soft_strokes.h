// Tells the colours that were painted from those that a soft brush left around them.
#pragma once

#include "engine/data/raster.h"

namespace daub::io {

struct Painting {
    std::vector<Rgba> inks;
    Raster<std::uint8_t> strokes; ///< 0 for the ground, or one more than an index into `inks`.
    std::size_t exactInks = 0;    ///< The first so many come from wide strokes.
};

/// Whether it has partial alpha, or a colour that lies mostly in thin bands between two others, of which it
/// is a blend. A file that `mayHoldIds` needs most of its colours to be so. Throws Error if it is a photo.
bool hasSoftEdges(const Raster<Rgba>& colours, Rgba ground, bool mayHoldIds);

/// Finds the inks in the strokes' middles, and gives each pixel to the nearest if it has half its strength.
/// The ground is black, white or transparent. Throws Error if the inks cannot be told.
Painting softPainting(const Raster<Rgba>& colours, Rgba ground, bool allGrey);

} // namespace daub::io
