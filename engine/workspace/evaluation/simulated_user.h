// Where a user who knows the truth paints a short stroke, and what comes of it.
// Lengths are given for an image of 625 x 391, and follow the square root of its area.
#pragma once

#include "engine/data/raster.h"

#include <optional>
#include <random>

namespace daub {

/// Pixels of one true label that touch at their sides.
using TrueRegion = std::vector<Point>;

struct ShortStroke {
    Point centre;
    LabelId label = unpainted;
    std::vector<Point> pixels;
};

struct StrokeEffect {
    /// The share that became right of the wrong regions that the stroke touches, if it touches any.
    std::optional<double> claimed;
    /// Right pixels that became wrong, more than 50 pixels from those regions and from the stroke.
    std::size_t spoiled = 0;
};

/// The regions that the wrong pixels form.
std::vector<TrueRegion> wrongRegions(const LabelMap& truth, const LabelMap& result);

/// The farthest from any pixel outside, of which those beyond the image are some. Among equals, the nearest
/// to the centroid.
Point deepestPixel(const TrueRegion& region);

/// 30 pixels long and 5 wide with round ends, along the region's principal axis, and clipped to the region.
ShortStroke strokeIn(const TrueRegion& region, Point centre, const LabelMap& truth);
/// The same in the whole region of the truth round `centre`, which must have a label.
ShortStroke strokeAt(Point centre, const LabelMap& truth);

/// One that is unpainted and has a true label, if there is any.
std::optional<Point> randomFreePixel(const LabelMap& truth, const LabelMap& strokes, std::mt19937_64& random);

/// `wrong` are the `wrongRegions` before the stroke, and `after` is the result with it.
StrokeEffect effectOf(const ShortStroke& stroke, std::span<const TrueRegion> wrong, const LabelMap& truth,
                      const LabelMap& after);

} // namespace daub
