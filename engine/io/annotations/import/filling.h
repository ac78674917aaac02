// Shapes as pixels, the way that the programs which read each format fill them.
#pragma once

#include "engine/data/runs.h"

namespace daub::io::imports {

/// As pycocotools fills a polygon whose coordinates count from the corner of the first pixel.
Runs filledAsInCoco(std::span<const Position> polygon, Size image);

/// As OpenCV and Pillow do: the vertices stand for the pixels that they lie in, and the outline is filled
/// too.
Runs filledWithOutline(std::span<const Position> polygon, Size image);

/// The pixels whose centres lie between two corners.
Runs filledBox(Position first, Position second, Size image);

/// From the places, counted down each column in turn, where the outside and the inside take turns.
Runs runsFromColumns(std::span<const std::int64_t> changes, Size image);

} // namespace daub::io::imports
