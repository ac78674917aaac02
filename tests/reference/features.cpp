#include "tests/reference/grids.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace daub::reference {
namespace {

double clampedAt(const Grid& grid, int x, int y, int plane) {
    return grid(std::clamp(x, 0, grid.size().width - 1), std::clamp(y, 0, grid.size().height - 1), plane);
}

std::vector<double> valuesIn(const Grid& grid, int plane, Rect area) {
    std::vector<double> values;
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) {
            if (grid.size().contains({x, y})) {
                values.push_back(grid(x, y, plane));
            }
        }
    }
    return values;
}

double meanOf(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

/// Three bands for each level.
Grid haarBands(Grid low, int levels) {
    Grid bands(low.size(), 3 * levels);
    for (int level = 0; level < levels; ++level) {
        const int s = 1 << level;
        low = tabulate(low.size(), 1, [&](int x, int y, int /*plane*/) {
            const double a = clampedAt(low, x, y, 0);
            const double b = clampedAt(low, x + s, y, 0);
            const double c = clampedAt(low, x, y + s, 0);
            const double d = clampedAt(low, x + s, y + s, 0);
            bands(x, y, 3 * level) = (a - b + c - d) / 2;
            bands(x, y, 3 * level + 1) = (a + b - c - d) / 2;
            bands(x, y, 3 * level + 2) = (a - b - c + d) / 2;
            return (a + b + c + d) / 4;
        });
    }
    return bands;
}

Grid gradientOf(const Grid& colour, int first, int count) {
    return tabulate(colour.size(), 1, [&](int x, int y, int /*plane*/) {
        double squared = 0;
        for (int channel = first; channel < first + count; ++channel) {
            squared += std::pow(clampedAt(colour, x + 1, y, channel) - colour(x, y, channel), 2) +
                       std::pow(clampedAt(colour, x, y + 1, channel) - colour(x, y, channel), 2);
        }
        return std::sqrt(squared);
    });
}

double flattenedAt(const Grid& grid, int x, int y, int plane, double noise) {
    std::vector<double> misfits = valuesIn(grid, plane, {x - 1, y - 1, 3, 3});
    std::ranges::transform(misfits, misfits.begin(),
                           [&](double v) { return std::pow(v - grid(x, y, plane), 2); });
    // The first is then the pixel itself.
    std::ranges::sort(misfits);
    double between = 0;
    for (int neighbour = 0; neighbour < 4; ++neighbour) {
        const int i = neighbour % 3 - 1;
        const int j = neighbour / 3 - 1;
        between += (clampedAt(grid, x + i, y + j, plane) - grid(x, y, plane)) *
                   (grid(x, y, plane) - clampedAt(grid, x - i, y - j, plane));
    }
    double total = std::pow(noise * noise + 3 * misfits[1] + std::max(between, 0.0) + 1e-5, -4);
    double sum = total * grid(x, y, plane);
    for (int window = 0; window < 9; ++window) {
        const auto average = [&](auto function) {
            double result = 0;
            for (int j = -1; j <= 1; ++j) {
                for (int i = -1; i <= 1; ++i) {
                    const double value =
                        clampedAt(grid, x + window % 3 - 1 + i, y + window / 3 - 1 + j, plane);
                    result += (2 - std::abs(i)) * (2 - std::abs(j)) * function(value) / 16;
                }
            }
            return result;
        };
        const double mean = average([](double v) { return v; });
        const double variance = average([&](double v) { return (v - mean) * (v - mean); });
        const double weight = std::pow(2 * variance + std::pow(mean - grid(x, y, plane), 2) + 1e-5, -4);
        sum += weight * mean;
        total += weight;
    }
    return sum / total;
}

} // namespace

Grid boxAverage(const Grid& source, int cell) {
    return tabulate(source.size().coarsened(cell), source.count(), [&](int x, int y, int plane) {
        return meanOf(valuesIn(source, plane, {x * cell, y * cell, cell, cell}));
    });
}

Grid lab(const Grid& srgb) {
    return tabulate(srgb.size(), 3, [&](int x, int y, int plane) {
        const auto linear = [&](int channel) {
            const double v = srgb(x, y, channel);
            return v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4);
        };
        const auto f = [](double t) {
            return t > std::pow(6.0 / 29, 3) ? std::cbrt(t) : t / (3 * std::pow(6.0 / 29, 2)) + 4.0 / 29;
        };
        const double fx =
            f((0.4124564 * linear(0) + 0.3575761 * linear(1) + 0.1804375 * linear(2)) / 0.95047);
        const double fy = f(0.2126729 * linear(0) + 0.7151522 * linear(1) + 0.0721750 * linear(2));
        const double fz =
            f((0.0193339 * linear(0) + 0.1191920 * linear(1) + 0.9503041 * linear(2)) / 1.08883);
        return std::array{116 * fy - 16, 1.5 * 500 * (fx - fy), 1.5 * 200 * (fy - fz)}[plane] / 100;
    });
}

Grid energyTexture(const Grid& lightness, int levels) {
    const Grid bands = haarBands(lightness, levels);
    const Grid gaussian = tabulate({13, 13}, 1, [](int x, int y, int /*plane*/) {
        return std::exp(-((x - 6) * (x - 6) + (y - 6) * (y - 6)) / 8.0);
    });
    const double total = 169 * meanOf(gaussian.values());
    return tabulate(bands.size(), bands.count(), [&](int x, int y, int band) {
        double sum = 0;
        for (int j = -6; j <= 6; ++j) {
            for (int i = -6; i <= 6; ++i) {
                sum += gaussian(i + 6, j + 6) * std::abs(clampedAt(bands, x + i, y + j, band));
            }
        }
        return std::log(sum / total + 0.01);
    });
}

Grid windowTexture(const Grid& lightness, int levels, int radius) {
    const Grid bands = haarBands(lightness, levels);
    return tabulate(bands.size(), 2 * bands.count(), [&](int x, int y, int plane) {
        std::vector<double> window =
            valuesIn(bands, plane / 2, {x - radius, y - radius, 2 * radius + 1, 2 * radius + 1});
        const double mean = meanOf(window);
        std::ranges::transform(window, window.begin(), [&](double v) { return (v - mean) * (v - mean); });
        return 16 * (plane % 2 == 0 ? mean : std::sqrt(meanOf(window)));
    });
}

Grid flattened(const Grid& colour, int passes) {
    std::vector<double> noise(colour.count());
    for (int plane = 0; plane < colour.count(); ++plane) {
        noise[plane] = 2 * meanOf(gradientOf(colour, plane, 1).values());
    }
    const int margin = 2 * passes;
    const Size size = colour.size();
    Grid grid =
        tabulate({size.width + 2 * margin, size.height + 2 * margin}, colour.count(),
                 [&](int x, int y, int plane) { return clampedAt(colour, x - margin, y - margin, plane); });
    for (int pass = 0; pass < passes; ++pass) {
        grid = tabulate(grid.size(), grid.count(), [&](int x, int y, int plane) {
            return flattenedAt(grid, x, y, plane, noise[plane]);
        });
    }
    return block(grid, {margin, margin, size.width, size.height});
}

Grid edgeWeight(const Grid& colour, double eta) {
    const Grid gradient = gradientOf(colour, 0, colour.count());
    const double mean = meanOf(gradient.values());
    return tabulate(colour.size(), 1, [&](int x, int y, int /*plane*/) {
        return 0.03 + 0.97 * std::exp(mean > 0 ? -eta * gradient(x, y) / mean : 0);
    });
}

} // namespace daub::reference
