#include "engine/filters/steger/line_widths.h"

#include "engine/compute/formulas/candidate_jobs.h"

#include <cmath>
#include <optional>

namespace daub {
namespace {

/// Gaps are interpolated by arc length, and the ends hold the nearest distance that was found.
void fillGaps(std::vector<LinePoint>& points, double LinePoint::*distance) {
    std::vector<double> arcs(points.size());
    std::optional<std::size_t> known;
    for (std::size_t index = 0; index < points.size(); ++index) {
        arcs[index] = index == 0 ? 0 : arcs[index - 1] + distanceBetween(points[index - 1], points[index]);
        const double found = points[index].*distance;
        if (found == Candidate::noEdge) {
            points[index].*distance = known ? points[*known].*distance : 0;
            continue;
        }
        const double held = known ? points[*known].*distance : found;
        const double from = known ? arcs[*known] : 0;
        for (std::size_t gap = known ? *known + 1 : 0; gap < index; ++gap) {
            const double share = arcs[index] > from ? (arcs[gap] - from) / (arcs[index] - from) : 0;
            points[gap].*distance = std::lerp(held, found, share);
        }
        known = index;
    }
}

} // namespace

void completeWidths(Line& line, const StegerSettings& settings) {
    fillGaps(line.points, &LinePoint::left);
    fillGaps(line.points, &LinePoint::right);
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
