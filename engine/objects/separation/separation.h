#pragma once

#include "engine/compute/backend.h"
#include "engine/data/image.h"
#include "engine/data/objects.h"

namespace daub {

/// Divides the regions of one label where things of the usual size touch. A region that is a mere speck
/// beside those is left out, unless it is `painted`. The pieces have no ids.
Objects separate(Backend& backend, const Image& image, const LabelMap& labels, const Objects& regions,
                 const Runs& painted);

} // namespace daub
