#include "engine/compute/formulas/ridge.h"
#include "tests/reference/filters.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace daub::reference {
namespace {

double mapAt(const Grid& maps, StegerMap map, Point pixel) {
    return maps(pixel.x, pixel.y, static_cast<int>(map));
}

/// The Gaussian's cumulative integral, the Gaussian itself or its derivative.
double gaussianIntegral(double x, double sigma, int order) {
    if (order == 0) {
        return std::erfc(-x / sigma / std::numbers::sqrt2) / 2;
    }
    const double gaussian =
        std::exp(-x * x / (2 * sigma * sigma)) / (sigma * std::sqrt(2 * std::numbers::pi));
    return order == 1 ? gaussian : -x / (sigma * sigma) * gaussian;
}

Grid convolvedAlong(const Grid& grid, Axis axis, const Signal& kernel) {
    const auto radius = static_cast<int>(kernel.size() / 2);
    return alongAxis(grid, axis, [&](const Signal& in) {
        const auto length = static_cast<int>(in.size());
        Signal out(length);
        for (int i = 0; i < length; ++i) {
            for (int j = -radius; j <= radius; ++j) {
                out[i] += kernel[j + radius] * in[mirror(i - j, length)];
            }
        }
        return out;
    });
}

struct Curvature {
    double value;
    double angle; ///< Of the eigenvector.
};

/// The Hessian's eigenvalue of the larger magnitude.
Curvature mainCurvature(const Grid& maps, Point pixel) {
    const double xx = mapAt(maps, StegerMap::Rxx, pixel);
    const double xy = mapAt(maps, StegerMap::Rxy, pixel);
    const double yy = mapAt(maps, StegerMap::Ryy, pixel);
    const double mean = (xx + yy) / 2;
    const double spread = std::hypot((xx - yy) / 2, xy);
    const double angle = std::atan2(2 * xy, xx - yy) / 2;
    return mean > 0 ? Curvature{mean + spread, angle}
                    : Curvature{mean - spread, angle + std::numbers::pi / 2};
}

double strengthOf(Curvature curvature, bool dark) {
    return std::max(dark ? curvature.value : -curvature.value, 0.0);
}

std::optional<double> edgeDistance(const Grid& gradient, const LinePoint& point, int side, double sigma) {
    const auto at = [&](int j) {
        return bilinear(gradient, point.x + side * j * point.normalX, point.y + side * j * point.normalY);
    };
    for (int j = 1; j <= std::ceil(2.5 * sigma); ++j) {
        if (at(j) > at(j - 1) && at(j) >= at(j + 1)) {
            return j + (at(j - 1) - at(j + 1)) / (2 * (at(j - 1) - 2 * at(j) + at(j + 1)));
        }
    }
    return std::nullopt;
}

/// For each point, on the side against the normal (-1) or along it (1).
Signal edgeDistances(const Line& line, const Line& unmoved, const Grid& gradient, int side, double sigma) {
    Signal arcs;
    Signal knownArcs;
    Signal known;
    const LinePoint* previous = nullptr;
    for (const LinePoint& point : line.points) {
        arcs.push_back(previous ? arcs.back() + std::hypot(point.x - previous->x, point.y - previous->y) : 0);
        previous = &point;
        if (const auto distance = edgeDistance(gradient, unmoved.points[arcs.size() - 1], side, sigma)) {
            knownArcs.push_back(arcs.back());
            known.push_back(*distance);
        }
    }
    Signal distances;
    for (const double arc : arcs) {
        const std::size_t next = std::ranges::lower_bound(knownArcs, arc) - knownArcs.begin();
        if (known.empty()) {
            distances.push_back(0);
        } else if (next == 0 || next == known.size()) {
            distances.push_back(next == 0 ? known.front() : known.back());
        } else {
            const double share = (arc - knownArcs[next - 1]) / (knownArcs[next] - knownArcs[next - 1]);
            distances.push_back(std::lerp(known[next - 1], known[next], share));
        }
    }
    return distances;
}

double unblurredWidth(double v, double sigma) {
    if (v <= sigma) {
        return 0;
    }
    double low = 0;
    double high = v;
    for (int i = 0; i < 60; ++i) {
        const double w = (low + high) / 2;
        (std::log((v + w) / (v - w)) < 2 * v * w / (sigma * sigma) ? low : high) = w;
    }
    return low + high;
}

} // namespace

Signal gaussianKernel(double sigma, int order) {
    constexpr std::array reach{3.09023230616781, 3.46087178201605, 3.82922419517181};
    const auto radius = static_cast<int>(std::ceil(reach[order] * sigma));
    const double atInfinity = order == 0 ? 1 : 0;
    Signal kernel;
    for (int j = -radius; j <= radius; ++j) {
        kernel.push_back((j == radius ? atInfinity : gaussianIntegral(j + 0.5, sigma, order)) -
                         (j == -radius ? 0 : gaussianIntegral(j - 0.5, sigma, order)));
    }
    return kernel;
}

Grid stegerMaps(const Grid& grey, const StegerSettings& settings) {
    const auto derivative = [&](int orderX, int orderY) {
        return convolvedAlong(convolvedAlong(grey, Axis::Y, gaussianKernel(settings.sigma, orderY)), Axis::X,
                              gaussianKernel(settings.sigma, orderX));
    };
    const std::array parts{derivative(1, 0), derivative(0, 1), derivative(2, 0), derivative(1, 1),
                           derivative(0, 2)};
    Grid maps =
        tabulate(grey.size(), 6, [&](int x, int y, int map) { return map ? parts[map - 1](x, y) : 0; });
    const auto strength = [&](int x, int y, int) {
        return strengthOf(mainCurvature(maps, {x, y}), settings.dark);
    };
    paste(tabulate(grey.size(), 1, strength), {}, maps);
    return maps;
}

std::optional<LinePoint> candidateAt(const Grid& maps, Point pixel, const StegerSettings& settings) {
    if (!maps.size().contains(pixel)) {
        return std::nullopt;
    }
    const Curvature curvature = mainCurvature(maps, pixel);
    const double strength = strengthOf(curvature, settings.dark);
    if (strength == 0 || strength < settings.low) {
        return std::nullopt;
    }
    const double nx = std::cos(curvature.angle);
    const double ny = std::sin(curvature.angle);
    const double t =
        -(mapAt(maps, StegerMap::Rx, pixel) * nx + mapAt(maps, StegerMap::Ry, pixel) * ny) / curvature.value;
    if (std::abs(t * nx) > 0.6 || std::abs(t * ny) > 0.6) {
        return std::nullopt;
    }
    return LinePoint{pixel.x + t * nx, pixel.y + t * ny, nx, ny, strength};
}

Line withWidths(Line line, const Grid& maps, const StegerSettings& settings) {
    const Grid gradient = tabulate(maps.size(), 1, [&](int x, int y, int) {
        return std::hypot(mapAt(maps, StegerMap::Rx, {x, y}), mapAt(maps, StegerMap::Ry, {x, y}));
    });
    // An end that was moved onto a junction keeps the edges of its candidate, which its strength identifies.
    Line unmoved = line;
    for (LinePoint* end : {&unmoved.points.front(), &unmoved.points.back()}) {
        const Point near{static_cast<int>(end->x), static_cast<int>(end->y)};
        for (int index = 0; index < 49; ++index) {
            const auto own = candidateAt(maps, {near.x + index % 7 - 3, near.y + index / 7 - 3}, settings);
            if (own && std::abs(own->strength - end->strength) < 1e-7 &&
                std::abs(own->normalX * end->normalY - own->normalY * end->normalX) < 1e-4) {
                end->x = own->x;
                end->y = own->y;
            }
        }
    }
    const Signal left = edgeDistances(line, unmoved, gradient, -1, settings.sigma);
    const Signal right = edgeDistances(line, unmoved, gradient, 1, settings.sigma);
    for (std::size_t i = 0; i < line.points.size(); ++i) {
        const double sum = left[i] + right[i];
        line.points[i].left = left[i];
        line.points[i].right = right[i];
        line.points[i].width = settings.unblur ? unblurredWidth(sum / 2, settings.sigma) : sum;
    }
    return line;
}

} // namespace daub::reference
