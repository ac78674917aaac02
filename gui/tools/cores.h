// Turns a label map into strokes that leave its boundaries to the solver.
#pragma once

#include "engine/data/raster.h"

namespace daub::gui {

/// A few pixels; more in a large image, whose boundaries are less certain.
int freeMarginFor(Size size);

/// Unpaints what lies within `margin` steps, up, down or sideways, of another value. Parts too thin for that
/// keep their middles, so no region vanishes. The image's edge is no boundary.
LabelMap coresOf(const LabelMap& map, int margin);

} // namespace daub::gui
