#pragma once

#include "engine/cues/density/kernel_density.h"
#include "engine/cues/features.h"
#include "engine/cues/stroke_grid.h"

#include <limits>

namespace daub {

/// One row, with a column for each pixel.
Raster<float> featuresAt(Backend& backend, ConstFloatPlanes features, std::span<const Point> pixels);

/// Chooses among a label's pixels on the working grid, of which there must be some, and reads their
/// features. Transparent pixels are chosen only if the label has no others.
LabelSamples sampleLabel(Backend& backend, const Features& features, const StrokeGrid& grid, LabelId label,
                         const DensitySettings& settings);
/// The same without their features. Any thread may call it.
LabelSamples placeSamples(const Features& features, const StrokeGrid& grid, LabelId label,
                          const DensitySettings& settings);

/// Rows of features, end to end, thinned evenly to at most `most` samples.
/// Throws Error if their features differ in number.
Raster<float> joinSamples(std::span<const Raster<float>* const> rows,
                          int most = std::numeric_limits<int>::max());

} // namespace daub
