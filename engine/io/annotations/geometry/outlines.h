#pragma once

#include "engine/data/runs.h"

namespace daub::io::exports {

/// A closed path that does not repeat its first vertex.
using Ring = std::vector<Point>;

enum class Vertices {
    Corners, ///< On the grid lines, for programs that fill the pixels whose centres are inside.
    Pixels   ///< The outermost pixels' indices, for programs that fill the outline too.
};

/// Follows the borders of connected regions of one image.
class OutlineTracer {
public:
    explicit OutlineTracer(Size image) : mPixels(image) {}

    /// On corners: the outer ring, clockwise on screen, and then each hole's, anticlockwise.
    std::vector<Ring> rings(const Runs& region);

    /// One ring that reaches each hole by an upright bridge of no width. On pixels, a dot or a straight
    /// line has fewer than three vertices. It strays from the border by at most `tolerance`, and by at most a
    /// tenth of the region's half-width, so that small and thin ones stay exact.
    Ring bridged(const Runs& region, Vertices vertices, double tolerance = 0);

    /// One side of a pixel, walked with the pixel on the right.
    struct Edge {
        enum Side { Top, Right, Bottom, Left };

        Point pixel;
        Side side = Top;

        bool operator==(const Edge&) const = default;
    };

private:
    enum class State : std::uint8_t { Outside, Inside, TopIsTraced };

    bool isInside(Point pixel) const {
        return mPixels.size().contains(pixel) && mPixels(pixel.x, pixel.y) != State::Outside;
    }
    Edge after(Edge edge) const;
    std::size_t indexOf(Point pixel) const;
    /// Takes the region in hand. The first is the outer one. Each hole's starts with the edge above its top
    /// row, at the right.
    std::vector<std::vector<Edge>> borders(const Runs& region);

    Raster<State> mPixels; ///< Only the region in hand is in it.
};

} // namespace daub::io::exports
