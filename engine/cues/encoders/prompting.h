// Turns strokes and regions into prompts for SAM.
#pragma once

#include "engine/cues/encoders/sam_decoder.h"
#include "engine/data/strokes.h"

#include <optional>

namespace daub {

/// Pixels of the masks' grid that stand for some strokes.
using MaskPixels = std::vector<Point>;

/// At most `most` of the pixels, evenly, as they lie on the masks' grid.
MaskPixels onMaskGrid(std::span<const Point> pixels, Size working, std::size_t most);

/// The pixels of all the other planes.
MaskPixels allBut(std::span<const MaskPixels> byPlane, std::optional<int> plane);

/// Adds up to `most` marks, spread over the pixels and each in the middle of its share of them.
void addMarks(Prompt& prompt, std::span<const Point> pixels, int most, Prompt::Role role);

/// For a region of the masks' grid: its box, itself as the earlier guess, marks on the label's paint in it,
/// and marks on the others' paint that lies nearest.
Prompt promptForRegion(std::span<const Point> region, std::span<const Point> own,
                       std::span<const Point> others);

} // namespace daub
