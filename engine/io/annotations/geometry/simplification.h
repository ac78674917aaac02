#pragma once

#include "engine/base/geometry.h"

#include <span>
#include <vector>

namespace daub::io::exports {

/// Douglas and Peucker's polygon for a closed path: no vertex that it leaves out is further from it than
/// `tolerance`. It keeps those that are `pinned`.
std::vector<Point> simplified(std::span<const Point> ring, std::span<const Point> pinned, double tolerance);

} // namespace daub::io::exports
