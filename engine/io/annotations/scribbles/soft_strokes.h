// Tells the colours that were painted from those that a soft brush left around them.
#pragma once

#include "engine/io/annotations/scribbles/ink_finder.h"

namespace daub::io {

/// Whether it has partial alpha, or a colour that lies mostly in thin bands between two others, of which it
/// is a blend. A file that `mayHoldIds` needs most of its colours to be so. Throws Error if it is a photo.
bool hasSoftEdges(const Raster<Rgba>& colours, Rgba ground, bool mayHoldIds);

/// Gives each pixel the number of the nearest ink if it has half its strength, and else 0. Throws Error if
/// the inks do not account for the paint.
Raster<std::uint8_t> softStrokes(const PaintLayer& layer, const Inks& found);

} // namespace daub::io
