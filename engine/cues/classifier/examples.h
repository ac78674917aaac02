#pragma once

#include "engine/cues/encoders/embeddings.h"
#include "engine/cues/features.h"
#include "engine/cues/stroke_grid.h"

namespace daub {

/// Painted pixels for the classifiers to learn from, by ascending label. Each raster is one row, with a
/// column for each pixel and a plane for each feature; that of an encoder is empty if it was not run.
struct Examples {
    std::vector<LabelId> labels;
    std::vector<Point> pixels;
    Raster<float> bank;
    Raster<float> dinov2;
    Raster<float> sam;
};

/// How many examples each of so many labels may have.
int examplesPerLabel(std::size_t labels);

/// One row, with a column for each of those pixels of the working grid, and the planes of all the grids in
/// turn.
DeviceRaster<float> embeddingAt(Backend& backend, std::span<const DeviceRaster<float>> grids, Size working,
                                std::span<const Point> pixels);

/// The embeddings may be null.
Examples examplesFrom(Backend& backend, const Features& features, const StrokeGrid& strokes,
                      const Embeddings* embeddings);

/// Thinned evenly to at most `mostPerLabel`. An encoder's features are kept only if all the parts have them.
Examples joinExamples(std::span<const Examples* const> parts, int mostPerLabel);

/// Where each label's examples begin, and then where the last ones end.
std::vector<int> labelBounds(const Examples& examples);

} // namespace daub
