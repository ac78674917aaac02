#include "tests/filters/drawings.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace daub::test {
namespace {

/// The area of the unit square about the origin whose offset along the normal is below `limit`.
double areaBelow(double limit, Position normal) {
    const double a = std::max(std::abs(normal.x), std::abs(normal.y));
    const double b = std::min(std::abs(normal.x), std::abs(normal.y));
    if (b < 1e-9 || std::abs(limit) > (a + b) / 2) {
        return std::clamp(limit + 0.5, 0.0, 1.0);
    }
    const auto wedge = [&](double corner) {
        return std::pow(std::max(limit - corner, 0.0), 2) / (2 * a * b);
    };
    return wedge(-(a + b) / 2) - wedge((b - a) / 2) - wedge((a - b) / 2);
}

} // namespace

Position Bar::normal() const {
    const double angle = degrees * std::numbers::pi / 180;
    return {std::cos(angle), std::sin(angle)};
}

double Bar::offsetOf(double x, double y) const {
    return (x - centre.x) * normal().x + (y - centre.y) * normal().y;
}

reference::Grid drawBar(Size size, const Bar& bar) {
    return reference::tabulate(size, 1, [&](int x, int y, int) {
        const double offset = bar.offsetOf(x, y);
        return areaBelow(bar.width / 2 - offset, bar.normal()) -
               areaBelow(-bar.width / 2 - offset, bar.normal());
    });
}

reference::Grid drawShape(Size size, const std::function<double(double x, double y)>& shade) {
    constexpr int samples = 16;
    return reference::tabulate(size, 1, [&](int x, int y, int) {
        double sum = 0;
        for (int row = 0; row < samples; ++row) {
            for (int column = 0; column < samples; ++column) {
                sum += shade(x - 0.5 + (column + 0.5) / samples, y - 0.5 + (row + 0.5) / samples);
            }
        }
        return sum / (samples * samples);
    });
}

} // namespace daub::test
