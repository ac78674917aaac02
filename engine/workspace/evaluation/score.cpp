#include "engine/workspace/evaluation/score.h"

#include "engine/base/error.h"
#include "engine/data/runs.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace daub {
namespace {

/// Where one map has one label, among the scored pixels.
struct Footprint {
    double area = 0;
    std::vector<Point> outline; ///< Its pixels beside one that is not its own, in reading order.
};

double boundaryTolerance(Size size) {
    return std::max(0.003 * std::hypot(size.width, size.height), 1.0);
}

std::array<Footprint, labelIdCount> footprintsIn(const LabelMap& map, const LabelMap& truth) {
    std::array<Footprint, labelIdCount> footprints;
    const Size size = map.size();
    for (int z = 0; z < map.count(); ++z) {
        const auto labelAt = [&](int x, int y) {
            return truth(x, y, z) == unpainted ? unpainted : map(x, y, z);
        };
        // Outlines are matched within slices, so these lie further apart than the tolerance.
        const int top = z * (size.height + 1 + static_cast<int>(boundaryTolerance(size)));
        forEachPixel(Rect{0, 0, size.width, size.height}, [&](int x, int y) {
            const LabelId id = labelAt(x, y);
            ++footprints[id].area;
            if (labelAt(std::max(x - 1, 0), y) != id || labelAt(std::min(x + 1, size.width - 1), y) != id ||
                labelAt(x, std::max(y - 1, 0)) != id || labelAt(x, std::min(y + 1, size.height - 1)) != id) {
                footprints[id].outline.push_back({x, top + y});
            }
        });
    }
    return footprints;
}

bool isNearOutline(Point pixel, std::span<const Point> outline, double tolerance) {
    const auto rows = static_cast<int>(tolerance);
    for (int dy = -rows; dy <= rows; ++dy) {
        const auto reach = static_cast<int>(std::sqrt(tolerance * tolerance - dy * dy));
        const auto first =
            std::lower_bound(outline.begin(), outline.end(), Point{pixel.x - reach, pixel.y + dy},
                             [](Point a, Point b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); });
        if (first != outline.end() && first->y == pixel.y + dy && first->x <= pixel.x + reach) {
            return true;
        }
    }
    return false;
}

double shareNear(std::span<const Point> outline, std::span<const Point> other, double tolerance) {
    const auto near =
        std::ranges::count_if(outline, [&](Point pixel) { return isNearOutline(pixel, other, tolerance); });
    return near == 0 ? 0 : static_cast<double>(near) / static_cast<double>(outline.size());
}

double outlineMatch(const Footprint& truth, const Footprint& result, double tolerance) {
    if (truth.outline.empty()) {
        // The label fills the image.
        return truth.area == result.area ? 1 : 0;
    }
    const double precision = shareNear(result.outline, truth.outline, tolerance);
    const double recall = shareNear(truth.outline, result.outline, tolerance);
    return precision == 0 ? 0 : 2 * precision * recall / (precision + recall);
}

} // namespace

void requireLabelIn(const LabelMap& truth, const std::string& name) {
    if (std::ranges::all_of(truth.values(), [](LabelId id) { return id == unpainted; })) {
        throw Error("there is no label in " + name + ": every pixel is 0");
    }
}

Score score(const LabelMap& truth, const LabelMap& result) {
    if (truth.size() != result.size() || truth.count() != result.count()) {
        throw Error("the sizes differ: the truth is " + describe(truth.size()) + " but the result is " +
                    describe(result.size()));
    }
    requireLabelIn(truth, "the truth");
    std::array<double, labelIdCount> shared{};
    for (std::size_t pixel = 0; pixel < truth.values().size(); ++pixel) {
        shared[truth.values()[pixel]] += truth.values()[pixel] == result.values()[pixel] ? 1 : 0;
    }
    const auto wanted = footprintsIn(truth, truth);
    const auto found = footprintsIn(result, truth);
    Score sum;
    int labels = 0;
    for (int id = 1; id < labelIdCount; ++id) {
        if (wanted[id].area > 0) {
            const double both = wanted[id].area + found[id].area;
            sum.dice += 2 * shared[id] / both;
            sum.iou += shared[id] / (both - shared[id]);
            sum.boundary += outlineMatch(wanted[id], found[id], boundaryTolerance(truth.size()));
            ++labels;
        }
    }
    return {sum.dice / labels, sum.iou / labels, sum.boundary / labels};
}

} // namespace daub
