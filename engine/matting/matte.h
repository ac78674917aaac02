#pragma once

#include "engine/base/monitor.h"
#include "engine/data/runs.h"
#include "engine/matting/colour.h"

namespace daub::matting {

struct MattePixel {
    Point pixel;
    float opacity;
    Colour colour; ///< The foreground's own, without the background's share.
};

/// Solves a band along the edge of a mask of 0 and 1, and also the pixels of `widened`. All others are as the
/// mask says. Colours run from 0 to 1. docs/method.md gives the model.
std::vector<MattePixel> solveMatte(const Raster<Colour>& colours, const Raster<std::uint8_t>& mask,
                                   const Runs& widened, const Monitor& monitor = unwatched);

} // namespace daub::matting
