#pragma once

#include "engine/data/strokes.h"

namespace daub {

struct Sample {
    Point pixel;
    int stroke = 0; ///< An index into the strokes it was chosen from.
};

/// Chooses at most `budget` painted pixels, spread evenly over the strokes and with every stroke
/// represented while the budget allows. A pixel's priority depends on its own stroke alone, so
/// painting elsewhere can only displace samples, never reshuffle them. Neighbours come out together.
std::vector<Sample> chooseSamples(std::span<const Stroke> strokes, std::size_t budget);

} // namespace daub
