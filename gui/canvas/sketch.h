#pragma once

#include <QColor>
#include <QPolygonF>

namespace daub::gui {

/// The outline of a shape that is still being drawn, in image coordinates.
struct Sketch {
    QPolygonF corners; ///< Empty for none.
    QColor colour = Qt::white;
    bool isClosed = true;

    bool operator==(const Sketch&) const = default;
};

/// Of the ring round its first corner, in logical pixels.
constexpr double sketchStartRadius = 5;

} // namespace daub::gui
