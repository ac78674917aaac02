#pragma once

#include "engine/io/images/stored_image.h"

namespace daub::io {

/// A scribble file of any type and depth as 8-bit colours.
struct ScribblePixels {
    Raster<Rgba> colours;
    bool isGrey = false;    ///< Whether all that is visible is, so that the values are ids.
    bool isIndexed = false; ///< Whether they come from a palette of colours.
    std::string note = {};
    /// Names a grey value that is no id, and so can only be part of a soft edge; empty if there is none.
    std::string strayValue = {};
};

/// Throws Error for values that are neither ids nor colours.
ScribblePixels scribblePixelsOf(const StoredImage& stored);

} // namespace daub::io
