// What a scribble file tells apart, before that is matched with labels. docs/development/input-rules.md
// states the rules.
#pragma once

#include "engine/io/images/stored_image.h"

#include <map>

namespace daub::io {

/// All the pixels of one number, colour or palette entry.
struct Mark {
    std::optional<Rgba> colour = {};
    LabelId id = unpainted;       ///< If the file fixes it.
    LabelId wishedId = unpainted; ///< Such as a palette's index, which yields to a label that is known.
    std::string name = {};
    bool isBackground = false;
    int idTolerance = 0; ///< A known label whose id is this near to `wishedId` is meant.
};

/// By their value in `Marks::pixels`. Any other value is the ground.
using MarkList = std::map<std::uint8_t, Mark>;

struct Marks {
    Raster<std::uint8_t> pixels;
    MarkList list = {};
    std::string note = {};
};

/// The orientation is left to the caller. Throws Error with the cause and the remedy if they are ambiguous.
Marks marksIn(StoredImage stored);

} // namespace daub::io
