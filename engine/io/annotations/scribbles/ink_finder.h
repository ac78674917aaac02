// The colours of the brushes that painted a layer with soft edges.
#pragma once

#include "engine/base/error.h"
#include "engine/io/annotations/scribbles/paint_layer.h"

namespace daub::io {

/// A pixel in the middle of a stroke.
struct InkCore {
    Point pixel;
    std::uint8_t ink; ///< From 1.
};

struct Inks {
    std::vector<Rgba> colours;
    std::vector<InkCore> cores;
    std::size_t exact = 0; ///< The first so many come from wide strokes.
};

/// Throws Error if they are too many, or cannot be told apart.
Inks findInks(const PaintLayer& layer, bool allGrey);

Error tooManyColours();

} // namespace daub::io
