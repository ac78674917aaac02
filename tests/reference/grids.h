// Ways to build and read grids, for the references and the tests.
#pragma once

#include "tests/reference/reference.h"

#include <functional>

namespace daub::reference {

using Signal = std::vector<double>;

enum class Axis { X, Y, Z };

template <typename Value>
Grid tabulate(Size size, int count, Value value) {
    Grid grid(size, count);
    for (int plane = 0; plane < count; ++plane) {
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                grid(x, y, plane) = value(x, y, plane);
            }
        }
    }
    return grid;
}

/// Reflects an index into [0, length), without repeating the edge sample.
int mirror(int index, int length);

/// An area of every plane. Where it overhangs, the grid is mirrored.
Grid block(const Grid& grid, Rect area);
void paste(const Grid& part, Point corner, Grid& whole);

/// Between the pixels of the first plane, which is mirrored.
double bilinear(const Grid& grid, double x, double y);

/// Replaces every line along an axis. The change may alter their length.
Grid alongAxis(const Grid& grid, Axis axis, const std::function<Signal(const Signal&)>& change);

} // namespace daub::reference
