#pragma once

#include "engine/data/objects.h"

namespace daub::gui {

/// A byte for each pixel, from which marks.frag draws the objects: 0 for none, 254 where the filter leaves
/// one out and 255 where one is deleted. One that may touch others of its label has a number that none beside
/// it has.
LabelMap tagsOf(const Objects& objects, const Objects& filteredOut, const Runs& deleted,
                const LabelSet& mayTouch, Size image);

} // namespace daub::gui
