#include "engine/io/annotations/geometry/simplification.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace daub::io::exports {
namespace {

double distanceToSide(Point point, Point from, Point to) {
    const Position along{static_cast<double>(to.x - from.x), static_cast<double>(to.y - from.y)};
    const Position offset{static_cast<double>(point.x - from.x), static_cast<double>(point.y - from.y)};
    const double length2 = std::max(along.x * along.x + along.y * along.y, 1.0);
    const double share = std::clamp((offset.x * along.x + offset.y * along.y) / length2, 0.0, 1.0);
    return std::hypot(offset.x - share * along.x, offset.y - share * along.y);
}

} // namespace

std::vector<Point> simplified(std::span<const Point> ring, std::span<const Point> pinned, double tolerance) {
    std::set<std::pair<int, int>> pins;
    for (const Point pin : pinned) {
        pins.emplace(pin.x, pin.y);
    }
    const auto at = [&](std::size_t index) { return ring[index % ring.size()]; };
    // The vertices that the polygon has yet to reach, the next one last.
    std::vector<std::size_t> ahead{ring.size()};
    for (std::size_t index = ring.size() - 1; index > 0; --index) {
        if (pins.contains({ring[index].x, ring[index].y})) {
            ahead.push_back(index);
        }
    }
    std::vector<Point> polygon;
    for (std::size_t from = 0; !ahead.empty();) {
        std::pair farthest{tolerance, from};
        for (std::size_t index = from + 1; index < ahead.back(); ++index) {
            if (const double distance = distanceToSide(at(index), at(from), at(ahead.back()));
                distance > farthest.first) {
                farthest = {distance, index};
            }
        }
        if (farthest.second != from) {
            ahead.push_back(farthest.second);
            continue;
        }
        if (at(from) != at(ahead.back())) {
            polygon.push_back(at(from));
        }
        from = ahead.back();
        ahead.pop_back();
    }
    return polygon;
}

} // namespace daub::io::exports
