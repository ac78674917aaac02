#include "engine/io/annotations/import/filling.h"

#include "engine/base/error.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

namespace daub::io::imports {
namespace {

void requireNearImage(std::span<const Position> polygon, Size image) {
    const double farthest = 4.0 * (image.width + image.height) + 1000;
    if (!std::ranges::all_of(
            polygon, [=](Position at) { return std::abs(at.x) <= farthest && std::abs(at.y) <= farthest; })) {
        throw Error("a shape lies far outside the image");
    }
}

/// Calls `visit` with each point of a line, stepping along its longer axis from the lower end.
template <typename Visit>
void forEachPointOfLine(Point from, Point to, Visit visit) {
    const bool isSteep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
    if (isSteep ? from.y > to.y : from.x > to.x) {
        std::swap(from, to);
    }
    const int steps = isSteep ? to.y - from.y : to.x - from.x;
    const double slope = static_cast<double>(isSteep ? to.x - from.x : to.y - from.y) / std::max(steps, 1);
    for (int step = 0; step <= steps; ++step) {
        const auto across = static_cast<int>(std::floor((isSteep ? from.x : from.y) + slope * step + 0.5));
        visit(isSteep ? Point{across, from.y + step} : Point{from.x + step, across});
    }
}

} // namespace

Runs filledAsInCoco(std::span<const Position> polygon, Size image) {
    // It follows the outline on a grid five times as fine, and notes where that passes the middle of a
    // column.
    constexpr int fine = 5;
    requireNearImage(polygon, image);
    const auto onFineGrid = [&](std::size_t index) {
        const Position vertex = polygon[index % polygon.size()];
        // pycocotools truncates, which is no rounding left of the image or above it.
        return Point{static_cast<int>(std::trunc(fine * vertex.x + 0.5)),
                     static_cast<int>(std::trunc(fine * vertex.y + 0.5))};
    };
    std::vector<std::int64_t> changes;
    for (std::size_t side = 0; side < polygon.size(); ++side) {
        std::optional<Point> last;
        forEachPointOfLine(onFineGrid(side), onFineGrid(side + 1), [&](Point point) {
            const int left = last && last->x != point.x ? std::min(last->x, point.x) : -1;
            if (left % fine == fine / 2 && left / fine < image.width) {
                const double row = std::ceil((std::min(last->y, point.y) + 0.5) / fine - 0.5);
                changes.push_back(std::int64_t{left / fine} * image.height +
                                  std::clamp(static_cast<int>(row), 0, image.height));
            }
            last = point;
        });
    }
    std::ranges::sort(changes);
    return runsFromColumns(changes, image);
}

Runs filledWithOutline(std::span<const Position> polygon, Size image) {
    requireNearImage(polygon, image);
    std::vector<PixelRun> runs;
    std::map<int, std::vector<double>> crossings;
    for (std::size_t side = 0; side < polygon.size(); ++side) {
        const Point from = pixelAt(polygon[side]);
        const Point to = pixelAt(polygon[(side + 1) % polygon.size()]);
        forEachPointOfLine(from, to, [&](Point point) { runs.push_back({point.y, point.x, point.x + 1}); });
        for (int y = std::min(from.y, to.y); y < std::max(from.y, to.y); ++y) {
            crossings[y].push_back(from.x +
                                   static_cast<double>(y - from.y) * (to.x - from.x) / (to.y - from.y));
        }
    }
    for (auto& [y, columns] : crossings) {
        std::ranges::sort(columns);
        for (std::size_t index = 1; index < columns.size(); index += 2) {
            runs.push_back({y, static_cast<int>(std::ceil(columns[index - 1])),
                            static_cast<int>(std::floor(columns[index])) + 1});
        }
    }
    return intersection(inReadingOrder(std::move(runs)), runsOf({0, 0, image.width, image.height}));
}

Runs filledBox(Position first, Position second, Size image) {
    const auto line = [](double place, int length) {
        return static_cast<int>(std::lround(std::clamp<double>(place, 0, length)));
    };
    const int left = line(std::min(first.x, second.x), image.width);
    const int top = line(std::min(first.y, second.y), image.height);
    return runsOf({left, top, line(std::max(first.x, second.x), image.width) - left,
                   line(std::max(first.y, second.y), image.height) - top});
}

Runs runsFromColumns(std::span<const std::int64_t> changes, Size image) {
    std::vector<Runs> rows(image.height);
    for (std::size_t index = 1; index < changes.size(); index += 2) {
        for (std::int64_t place = changes[index - 1]; place < changes[index]; ++place) {
            const auto x = static_cast<int>(place / image.height);
            const auto y = static_cast<int>(place % image.height);
            append(rows[y], {y, x, x + 1});
        }
    }
    Runs runs;
    for (const Runs& row : rows) {
        runs.insert(runs.end(), row.begin(), row.end());
    }
    return runs;
}

} // namespace daub::io::imports
