#include "engine/filters/steger/line_strokes.h"

#include "engine/data/sweep.h"
#include "engine/filters/steger/line_widths.h"

#include <algorithm>

namespace daub {
namespace {

/// Strokes are hard constraints, so they stay inside the line and leave its edges to the segmentation.
constexpr double paintedShare = 0.7;

/// The median, since edges are misplaced where lines meet or end.
double typicalWidth(const Line& line, double sigma) {
    std::vector<double> widths(line.points.size());
    std::ranges::transform(line.points, widths.begin(), [](const LinePoint& p) { return p.left + p.right; });
    const auto middle = widths.begin() + std::ssize(widths) / 2;
    std::ranges::nth_element(widths, middle);
    return unblurredWidth(*middle, sigma);
}

} // namespace

LabelStore withLinesPainted(const LabelStore& strokes, const LineSet& lines, double sigma, LabelId label) {
    const auto positionOf = [](const LinePoint& point) { return Position{point.x + 0.5, point.y + 0.5}; };
    LabelMap map = strokes.toMap();
    for (const Line& line : lines.lines) {
        const double diameter = paintedShare * typicalWidth(line, sigma);
        for (std::size_t index = 1; index < line.points.size(); ++index) {
            const Sweep sweep(positionOf(line.points[index - 1]), positionOf(line.points[index]), diameter);
            const Rect area = sweep.bounds(map.size());
            for (int y = area.y; y < area.bottom(); ++y) {
                for (int x = area.x; x < area.right(); ++x) {
                    map(x, y) =
                        map(x, y) == unpainted && sweep.covers({x + 0.5, y + 0.5}) ? label : map(x, y);
                }
            }
        }
    }
    return LabelStore(map);
}

} // namespace daub
