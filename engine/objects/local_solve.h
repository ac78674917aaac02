#pragma once

#include "engine/compute/backend_choice.h"
#include "engine/data/image.h"

namespace daub {

/// Segments a part of an image quickly, by position, colour and context. `strokes` have the size of the box.
LabelMap solveLocally(const BackendChoice& backends, const Image& image, Rect box, const LabelMap& strokes);

} // namespace daub
