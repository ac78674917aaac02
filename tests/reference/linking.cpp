#include "tests/reference/filters.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace daub::reference {
namespace {

constexpr double eighthTurn = std::numbers::pi / 4;

double angleBetweenNormals(const LinePoint& a, const LinePoint& b) {
    return std::acos(std::min(std::abs(a.normalX * b.normalX + a.normalY * b.normalY), 1.0));
}

Point neighbourOf(Point pixel, long direction) {
    return {pixel.x + static_cast<int>(std::lround(std::cos(direction * eighthTurn))),
            pixel.y + static_cast<int>(std::lround(std::sin(direction * eighthTurn)))};
}

struct Tracer {
    const Grid& maps;
    const StegerSettings& settings;
    Raster<int> claimed{maps.size()};

    std::optional<LinePoint> at(Point pixel) const { return candidateAt(maps, pixel, settings); }

    /// Appends points until one is claimed or none is left, and returns the pixel where that happened.
    Point follow(Point pixel, LinePoint here, double headingX, double headingY, Line& line) {
        while (true) {
            const double sign = here.normalX * headingY - here.normalY * headingX < 0 ? -1 : 1;
            headingX = -sign * here.normalY;
            headingY = sign * here.normalX;
            const long direction = std::lround(std::atan2(headingY, headingX) / eighthTurn);
            for (const Point side : {neighbourOf(pixel, direction - 2), neighbourOf(pixel, direction + 2)}) {
                if (const auto twin = at(side);
                    twin && angleBetweenNormals(here, *twin) < std::numbers::pi / 6) {
                    claimed(side.x, side.y) = 1;
                }
            }
            const Point from = pixel;
            LinePoint best;
            double least = HUGE_VAL;
            for (const int turn : {0, -1, 1}) {
                const Point ahead = neighbourOf(from, direction + turn);
                if (const auto next = at(ahead)) {
                    const double cost =
                        std::hypot(next->x - here.x, next->y - here.y) + angleBetweenNormals(here, *next);
                    if (cost < least) {
                        least = cost;
                        best = *next;
                        pixel = ahead;
                    }
                }
            }
            if (claimed(pixel.x, pixel.y)) {
                return pixel;
            }
            claimed(pixel.x, pixel.y) = 1;
            line.points.push_back(here = best);
        }
    }

    Line traceFrom(Point start, const LinePoint& first) {
        claimed(start.x, start.y) = 1;
        const double sign = first.normalX > 0 || (first.normalX == 0 && first.normalY < 0) ? 1 : -1;
        Line line{{first}};
        const Point end = follow(start, first, -sign * first.normalY, sign * first.normalX, line);
        line.closed = end == start && line.points.size() > 2;
        if (!line.closed) {
            std::ranges::reverse(line.points);
            follow(start, first, sign * first.normalY, -sign * first.normalX, line);
        }
        return line;
    }
};

} // namespace

std::vector<Line> traceLines(const Grid& maps, const StegerSettings& settings) {
    Tracer tracer{maps, settings};
    std::vector<std::pair<Point, LinePoint>> starts;
    for (int y = 0; y < maps.size().height; ++y) {
        for (int x = 0; x < maps.size().width; ++x) {
            if (const auto point = tracer.at({x, y}); point && point->strength >= settings.high) {
                starts.emplace_back(Point{x, y}, *point);
            }
        }
    }
    std::ranges::stable_sort(starts, std::greater(), [](const auto& start) { return start.second.strength; });
    std::vector<Line> lines;
    for (const auto& [pixel, point] : starts) {
        if (!tracer.claimed(pixel.x, pixel.y)) {
            lines.push_back(tracer.traceFrom(pixel, point));
        }
    }
    return lines;
}

} // namespace daub::reference
