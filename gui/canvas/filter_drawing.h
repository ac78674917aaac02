#pragma once

#include "engine/filters/filter_result.h"

#include <QVector2D>

namespace daub::gui {

/// Each two positions, in image coordinates, are the ends of a segment.
using Segments = std::vector<QVector2D>;

/// A filter's result in the form that the canvas draws.
struct FilterDrawing {
    /// `plain` is the span of values that the photo shows from black to white.
    FilterDrawing(const FilterResult& result, ValueRange plain);

    Raster<Rgba> picture;
    Placement placement;
    Segments centres;
    Segments edges;
    Segments junctions; ///< Of no length.
};

/// What the canvas shows of a filter.
struct FilterView {
    std::shared_ptr<const FilterDrawing> drawing; ///< Null for nothing.
    bool showPicture = true;
    bool showLines = true;
    bool showEdges = false;
    bool split = false; ///< Whether it keeps to the right of the divider.

    bool operator==(const FilterView&) const = default;
};

} // namespace daub::gui
