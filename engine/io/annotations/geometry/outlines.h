#pragma once

#include "engine/io/annotations/geometry/regions.h"

namespace daub::io::exports {

/// A closed path that does not repeat its first vertex.
using Ring = std::vector<Point>;

enum class Vertices {
    Corners, ///< On the grid lines, for programs that fill the pixels whose centres are inside.
    Pixels   ///< The outermost pixels' indices, for programs that fill the outline too.
};

/// Follows the borders of a map's regions exactly. Each region can be traced once.
class OutlineTracer {
public:
    explicit OutlineTracer(const LabelMap& labels) : mLabels(labels), mTopIsTraced(labels.size().area()) {}

    /// On corners: the outer ring, clockwise on screen, and then each hole's, anticlockwise.
    std::vector<Ring> rings(const Region& region);

    /// One ring that reaches each hole by an upright bridge of no width. On pixels, a dot or a straight
    /// line has fewer than three vertices.
    Ring bridged(const Region& region, Vertices vertices);

    /// One side of a pixel, walked with the pixel on the right.
    struct Edge {
        enum Side { Top, Right, Bottom, Left };

        Point pixel;
        Side side = Top;

        bool operator==(const Edge&) const = default;
    };

private:
    Edge after(Edge edge, LabelId label) const;
    std::size_t indexOf(Point pixel) const;
    /// The first is the outer one. Each hole's starts with the edge above its top row, at the right.
    std::vector<std::vector<Edge>> borders(const Region& region);

    const LabelMap& mLabels;
    std::vector<bool> mTopIsTraced;
};

} // namespace daub::io::exports
