#include "engine/filters/steger/lines.h"

#include <cmath>

namespace daub {

double distanceBetween(const LinePoint& a, const LinePoint& b) {
    return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

double lengthOf(const Line& line) {
    double length = 0;
    for (std::size_t index = 1; index < line.points.size(); ++index) {
        length += distanceBetween(line.points[index - 1], line.points[index]);
    }
    return length;
}

} // namespace daub
