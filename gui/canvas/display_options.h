#pragma once

#include <limits>

namespace daub::gui {

/// Holds the display back from what the graphics driver offers.
struct DisplayOptions {
    int textureLimit = std::numeric_limits<int>::max(); ///< The longest side of one texture.
    bool allowInterop = true;
};

} // namespace daub::gui
