// The sets of pixels that the fill and polygon tools paint.
#pragma once

#include "engine/base/geometry.h"
#include "engine/data/label_store.h"

#include <span>
#include <vector>

namespace daub::gui {

/// The pixels of row `y` from `begin` up to, but not including, `end`.
struct Run {
    int y = 0;
    int begin = 0;
    int end = 0;

    bool operator==(const Run&) const = default;
};

/// Runs that do not overlap.
using Area = std::vector<Run>;

std::size_t pixelCount(const Area& area);

/// The pixels whose centres the outline winds round. A centre on a left or top edge is inside and one on a
/// right or bottom edge outside, so polygons that share an edge share no pixel.
Area polygonArea(std::span<const Position> corners, Size bounds);

/// The pixels that have the value of `seed` and are connected to it.
Area connectedArea(LabelMap map, Point seed, Touching touching);

/// The unpainted area round `seed` if strokes enclose it, or else nothing. The image's edge may close the
/// outline, but only round a small part of the image.
Area enclosedArea(const LabelStore& scribbles, Point seed);

enum class OldStrokes { Replace, Keep };

LabelStore withArea(LabelStore scribbles, const Area& area, LabelId label, OldStrokes old);

} // namespace daub::gui
