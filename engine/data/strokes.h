// A label's painted pixels, grouped into strokes.
#pragma once

#include "engine/base/geometry.h"
#include "engine/data/raster.h"

#include <span>
#include <vector>

namespace daub {

/// Painted pixels of one label that touch, at least at a corner, in raster order.
using Stroke = std::vector<Point>;

/// The connected parts of one label, by their first pixels, and each in raster order.
std::vector<std::vector<Point>> findConnected(const LabelMap& map, LabelId label, Touching touching);

inline std::vector<Stroke> findStrokes(const LabelMap& map, LabelId label) {
    return findConnected(map, label, Touching::AtSidesOrCorners);
}

/// A symmetric matrix of determinant 1 that measures squared offsets.
struct Metric {
    float xx = 1;
    float xy = 0;
    float yy = 1;
};

/// The metric that is shorter along the strokes' main axis than across it, by at most a fixed ratio.
Metric metricAlong(std::span<const Stroke> strokes);

} // namespace daub
