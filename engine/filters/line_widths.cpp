#include "engine/filters/line_widths.h"

#include "engine/formulas/separable.h"

#include <cmath>
#include <optional>
#include <utility>

namespace daub {
namespace {

double sampleMirrored(const ConstFloatPlanes& plane, double x, double y) {
    const auto left = static_cast<int>(std::floor(x));
    const auto top = static_cast<int>(std::floor(y));
    const auto across = [&](int row) {
        const float* values = plane.row(mirrored(row, plane.size.height));
        return std::lerp(double{values[mirrored(left, plane.size.width)]},
                         double{values[mirrored(left + 1, plane.size.width)]}, x - left);
    };
    return std::lerp(across(top), across(top + 1), y - top);
}

/// To the first peak of the gradient along the normal, or against it if `side` is -1.
std::optional<double> edgeDistance(const ConstFloatPlanes& gradient, const LinePoint& point, int side,
                                   int reach) {
    const auto at = [&](int step) {
        return sampleMirrored(gradient, point.x + side * step * point.normalX,
                              point.y + side * step * point.normalY);
    };
    double before = at(0);
    double here = at(1);
    for (int step = 1; step <= reach; ++step) {
        const double after = at(step + 1);
        if (here > before && here >= after) {
            return step + (before - after) / (2 * (before - 2 * here + after));
        }
        before = std::exchange(here, after);
    }
    return std::nullopt;
}

/// Gaps are interpolated by arc length, and the ends hold the nearest distance that was found.
void measureSide(std::vector<LinePoint>& points, const ConstFloatPlanes& gradient, int side, int reach) {
    double LinePoint::*const distance = side < 0 ? &LinePoint::left : &LinePoint::right;
    std::vector<double> arcs(points.size());
    std::optional<std::size_t> known;
    for (std::size_t index = 0; index < points.size(); ++index) {
        arcs[index] = index == 0 ? 0 : arcs[index - 1] + distanceBetween(points[index - 1], points[index]);
        const std::optional<double> found = edgeDistance(gradient, points[index], side, reach);
        const double held = known ? points[*known].*distance : found.value_or(0);
        points[index].*distance = found.value_or(held);
        if (!found) {
            continue;
        }
        const double from = known ? arcs[*known] : 0;
        for (std::size_t gap = known ? *known + 1 : 0; gap < index; ++gap) {
            const double share = arcs[index] > from ? (arcs[gap] - from) / (arcs[index] - from) : 0;
            points[gap].*distance = std::lerp(held, *found, share);
        }
        known = index;
    }
}

} // namespace

void measureWidths(Line& line, ConstFloatPlanes gradient, const StegerSettings& settings) {
    const auto reach = static_cast<int>(std::ceil(2.5 * settings.sigma));
    for (const int side : {-1, 1}) {
        measureSide(line.points, gradient, side, reach);
    }
    for (LinePoint& point : line.points) {
        const double width = point.left + point.right;
        point.width = settings.unblur ? unblurredWidth(width, settings.sigma) : width;
    }
}

double unblurredWidth(double blurred, double sigma) {
    const double half = blurred / 2;
    if (half <= sigma) {
        return 0;
    }
    // With r = w / v the equation is r = tanh(k r). Newton's steps fall to its root from 1.
    constexpr int mostSteps = 60;
    const double k = half * half / (sigma * sigma);
    double ratio = 1;
    for (int done = 0; done < mostSteps; ++done) {
        const double value = std::tanh(k * ratio);
        const double step = (ratio - value) / (1 - k * (1 - value * value));
        if (!(step > 1e-12)) {
            break;
        }
        ratio -= step;
    }
    return blurred * ratio;
}

} // namespace daub
