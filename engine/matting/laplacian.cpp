#include "engine/matting/laplacian.h"

#include "engine/base/parallel.h"
#include "engine/data/runs.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace daub::matting {
namespace {

/// Colour variances well below this count as noise.
constexpr double colourNoise = 1e-7;

/// The colour's offset from the window's mean, divided by the window's covariance.
Colour whitened(const Raster<Colour>& colours, Rect window, const Colour& mean, const Colour& colour) {
    const auto count = static_cast<double>(window.size().area());
    double rr = colourNoise, gg = colourNoise, bb = colourNoise, rg = 0, rb = 0, gb = 0;
    forEachPixel(window, [&](int x, int y) {
        const auto [r, g, b] = difference(colours(x, y), mean);
        rr += r * r / count;
        gg += g * g / count;
        bb += b * b / count;
        rg += r * g / count;
        rb += r * b / count;
        gb += g * b / count;
    });
    const double crr = gg * bb - gb * gb, crg = gb * rb - rg * bb, crb = rg * gb - gg * rb;
    const double cgg = rr * bb - rb * rb, cgb = rg * rb - rr * gb, cbb = rr * gg - rg * rg;
    const double determinant = rr * crr + rg * crg + rb * crb;
    const auto [r, g, b] = difference(colour, mean);
    return {static_cast<float>((crr * r + crg * g + crb * b) / determinant),
            static_cast<float>((crg * r + cgg * g + cgb * b) / determinant),
            static_cast<float>((crb * r + cgb * g + cbb * b) / determinant)};
}

/// In a fixed order, so that the result does not depend on the threads.
template <typename Term>
double sumOf(std::size_t count, Term term) {
    constexpr std::size_t block = 4096;
    std::vector<double> sums((count + block - 1) / block);
    forEachIndex(static_cast<int>(sums.size()), [&](int index) {
        double sum = 0;
        for (std::size_t row = index * block; row < std::min((index + 1) * block, count); ++row) {
            sum += term(row);
        }
        sums[index] = sum;
    });
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

} // namespace

Laplacian::Laplacian(const Raster<Colour>& colours, std::span<const Point> unknown)
    : mUnknown(unknown), mStencils(unknown.size()) {
    forEachIndex(static_cast<int>(unknown.size()),
                 [&](int row) { mStencils[row] = stencilAt(colours, unknown[row]); });
}

Laplacian::Stencil Laplacian::stencilAt(const Raster<Colour>& colours, Point pixel) {
    const auto around = [&](int x, int y) {
        return Rect{x, y, 1, 1}.withMargin(1).clippedTo(colours.size());
    };
    Stencil stencil{};
    forEachPixel(around(pixel.x, pixel.y), [&](int middleX, int middleY) {
        const Rect window = around(middleX, middleY);
        const float share = 1 / static_cast<float>(window.size().area());
        Colour mean{};
        forEachPixel(window, [&](int x, int y) { mean = plusTimes(mean, share, colours(x, y)); });
        const Colour slope = whitened(colours, window, mean, colours(pixel.x, pixel.y));
        forEachPixel(window, [&](int x, int y) {
            stencil[(y - pixel.y + reach) * side + x - pixel.x + reach] -=
                share * (1 + dot(slope, difference(colours(x, y), mean)));
        });
        stencil[stencil.size() / 2] += 1;
    });
    return stencil;
}

float Laplacian::applied(std::size_t row, const Raster<float>& plane) const {
    const auto [x, y] = mUnknown[row];
    float sum = 0;
    for (int line = 0; line < side; ++line) {
        const float* values = &plane(x, y + line);
        sum += std::inner_product(values, values + side, &mStencils[row][line * side], 0.0F);
    }
    return sum;
}

void Laplacian::solve(std::span<const Prior> priors, Raster<float>& opacity, const Monitor& monitor) const {
    constexpr int mostIterations = 60;
    constexpr double closeEnough = 1e-9;
    const std::size_t count = mUnknown.size();
    const auto [width, height] = opacity.size();
    Raster<float> direction({width + 2 * reach, height + 2 * reach});
    const auto directionAt = [&](std::size_t row) -> float& {
        return direction(mUnknown[row].x + reach, mUnknown[row].y + reach);
    };
    const auto opacityAt = [&](std::size_t row) -> float& {
        return opacity(mUnknown[row].x, mUnknown[row].y);
    };

    std::vector<float> residual(count);
    std::vector<float> scale(count);
    std::vector<float> product(count);
    copyPixels(opacity.view(), direction.view().crop({reach, reach, width, height}));
    double left = sumOf(count, [&](std::size_t row) {
        scale[row] = 1 / (std::max(mStencils[row][side * side / 2], 0.1F) + priors[row].weight);
        residual[row] = priors[row].weight * (priors[row].opacity - opacityAt(row)) - applied(row, direction);
        return residual[row] * residual[row] * scale[row];
    });
    std::ranges::fill(direction.values(), 0.0F);
    float carried = 0;
    for (int iteration = 0; iteration < mostIterations && left > closeEnough * static_cast<double>(count);
         ++iteration) {
        monitor(static_cast<double>(iteration) / mostIterations);
        sumOf(count, [&](std::size_t row) {
            return directionAt(row) = residual[row] * scale[row] + carried * directionAt(row);
        });
        const double curvature = sumOf(count, [&](std::size_t row) {
            product[row] = applied(row, direction) + priors[row].weight * directionAt(row);
            return product[row] * directionAt(row);
        });
        if (curvature <= 0) {
            break;
        }
        const auto step = static_cast<float>(left / curvature);
        const double before = std::exchange(left, sumOf(count, [&](std::size_t row) {
                                                opacityAt(row) += step * directionAt(row);
                                                residual[row] -= step * product[row];
                                                return residual[row] * residual[row] * scale[row];
                                            }));
        carried = static_cast<float>(left / before);
    }
    for (std::size_t row = 0; row < count; ++row) {
        opacityAt(row) = std::clamp(opacityAt(row), 0.0F, 1.0F);
    }
}

} // namespace daub::matting
