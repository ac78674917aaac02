// Grey pictures of lines. Each pixel is the share of its area that the shape covers.
#pragma once

#include "engine/data/label_store.h"
#include "tests/reference/grids.h"

namespace daub::test {

/// An endless bar, whose normal is turned from +x towards +y. Pixel centres are whole numbers.
struct Bar {
    Position centre;
    double width = 5;
    double degrees = 0;

    Position normal() const;
    /// From the centre line, along the normal.
    double offsetOf(double x, double y) const;
};

/// With exact areas.
reference::Grid drawBar(Size size, const Bar& bar);
/// From 16 x 16 samples in each pixel.
reference::Grid drawShape(Size size, const std::function<double(double x, double y)>& shade);

} // namespace daub::test
