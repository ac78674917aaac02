#include "tests/reference/reference.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace daub::reference {
namespace {

std::vector<Point> paintedPixels(const LabelMap& strokes, LabelId label) {
    std::vector<Point> pixels;
    for (int y = 0; y < strokes.size().height; ++y) {
        for (int x = 0; x < strokes.size().width; ++x) {
            if (strokes(x, y) != 0 && (label == 0 || strokes(x, y) == label)) {
                pixels.push_back({x, y});
            }
        }
    }
    return pixels;
}

double logSumExp(const std::vector<double>& exponents) {
    const double largest = std::ranges::max(exponents);
    double sum = 0;
    for (const double exponent : exponents) {
        sum += std::exp(exponent - largest);
    }
    return largest + std::log(sum);
}

} // namespace

Grid distance(const LabelMap& strokes, LabelId label) {
    Grid result(strokes.size());
    const std::vector<Point> painted = paintedPixels(strokes, label);
    for (int y = 0; y < strokes.size().height; ++y) {
        for (int x = 0; x < strokes.size().width; ++x) {
            double nearest = std::numeric_limits<double>::infinity();
            for (const Point p : painted) {
                nearest = std::min<double>(nearest, (x - p.x) * (x - p.x) + (y - p.y) * (y - p.y));
            }
            result(x, y) = std::sqrt(nearest);
        }
    }
    return result;
}

Grid logDensity(const Grid& features, const LabelMap& strokes, LabelId label, const Grid& distances,
                const Kernel& kernel) {
    const std::vector<Point> painted = paintedPixels(strokes, label);
    std::vector<double> widths(features.count(), kernel.beta);
    std::fill_n(widths.begin(), kernel.colourCount, kernel.sigma);
    double logFactor = -std::log(static_cast<double>(painted.size()));
    for (const double width : widths) {
        logFactor -= width > 0 ? std::log(width) : 0;
    }

    Grid result(features.size());
    std::vector<double> exponents(painted.size());
    for (int y = 0; y < features.size().height; ++y) {
        for (int x = 0; x < features.size().width; ++x) {
            const double rho =
                kernel.alpha > 0 ? std::max(kernel.alpha * distances(x, y), kernel.leastReach) : 1;
            std::ranges::transform(painted, exponents.begin(), [&](Point p) {
                const double dx = x - p.x;
                const double dy = y - p.y;
                const auto [xx, xy, yy] = kernel.metric;
                double sum =
                    kernel.alpha > 0 ? (xx * dx * dx + 2 * xy * dx * dy + yy * dy * dy) / (rho * rho) : 0;
                for (int f = 0; f < features.count(); ++f) {
                    sum += widths[f] > 0
                               ? std::pow((features(x, y, f) - features(p.x, p.y, f)) / widths[f], 2)
                               : 0;
                }
                return -sum / 2;
            });
            result(x, y) = logSumExp(exponents) + logFactor - 1.2 * std::log(rho);
        }
    }
    return result;
}

Grid cost(const Grid& logDensities, double lambda) {
    Grid result(logDensities.size(), logDensities.count());
    std::vector<double> values(logDensities.count());
    for (int y = 0; y < result.size().height; ++y) {
        for (int x = 0; x < result.size().width; ++x) {
            for (int label = 0; label < result.count(); ++label) {
                values[label] = logDensities(x, y, label);
            }
            const double logTotal = logSumExp(values);
            for (int label = 0; label < result.count(); ++label) {
                result(x, y, label) = 1.7 * std::log(1 + (logTotal - values[label]) / 1.7) / lambda;
            }
        }
    }
    return result;
}

} // namespace daub::reference
