#include "engine/compute/formulas/hmax_jobs.h"
#include "tests/reference/filters.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace daub::reference {
namespace {

constexpr double hmaxEpsilon = 1e-6;

Grid gaborAt(double theta) {
    Grid filter = tabulate({11, 11}, 1, [&](int column, int row, int) {
        const double x = column - 5;
        const double y = row - 5;
        const double u = x * std::cos(theta) - y * std::sin(theta);
        const double v = x * std::sin(theta) + y * std::cos(theta);
        const double envelope = std::exp(-(u * u + 0.3 * 0.3 * v * v) / (2 * 4.5128 * 4.5128));
        return std::hypot(x, y) > 5.5 ? 0 : envelope * std::cos(2 * std::numbers::pi * u / 5.641);
    });
    const std::span values = filter.values();
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / 121;
    std::ranges::for_each(values, [&](double& value) { value -= mean; });
    const double norm = std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0));
    std::ranges::for_each(values, [&](double& value) { value /= norm; });
    return filter;
}

/// For each filter and each whole block, the sum of a term of the block's value and the filter's.
template <typename Term>
Grid blockSums(const Grid& source, const Bank& bank, Term term) {
    const int side = bank.front().size().width;
    const Size size{source.size().width - side + 1, source.size().height - side + 1};
    return tabulate(size, static_cast<int>(bank.size()), [&](int left, int top, int filter) {
        double sum = 0;
        for (int channel = 0; channel < source.count(); ++channel) {
            for (int y = 0; y < side; ++y) {
                for (int x = 0; x < side; ++x) {
                    sum += term(source(left + x, top + y, channel), bank[filter](x, y, channel));
                }
            }
        }
        return sum;
    });
}

} // namespace

Bank gabors() {
    constexpr double step = std::numbers::pi / 4;
    return {gaborAt(0), gaborAt(step), gaborAt(2 * step), gaborAt(3 * step)};
}

std::vector<Grid> c0(const Grid& grey, int scales, int leastSide) {
    constexpr double q = 1.113;
    const auto shrunk = [](int length) { return static_cast<int>(std::floor(length / q + 0.5)); };
    const auto original = std::ranges::minmax(grey.values());
    std::vector<Grid> result{grey};
    while (std::ssize(result) < scales) {
        const Size from = result.back().size();
        const Size size{shrunk(from.width), shrunk(from.height)};
        if (std::min(size.width, size.height) < leastSide) {
            break;
        }
        Grid next = tabulate(size, 1, [&](int x, int y, int) {
            return bilinear(result.back(), std::min(q * x, from.width - 1.0),
                            std::min(q * y, from.height - 1.0));
        });
        const auto own = std::ranges::minmax(next.values());
        const double gain = (original.max - original.min + hmaxEpsilon) / (own.max - own.min + hmaxEpsilon);
        std::ranges::for_each(next.values(), [&](double& v) { v = (v - own.min) * gain + original.min; });
        result.push_back(next);
    }
    return result;
}

Grid s1(const Grid& scale, const Bank& filters) {
    const Grid products = blockSums(scale, filters, std::multiplies());
    const Grid energy =
        blockSums(scale, {filters.front()}, [](double value, double) { return value * value; });
    return tabulate(products.size(), products.count(), [&](int x, int y, int filter) {
        return std::abs(products(x, y, filter)) / std::sqrt(hmaxEpsilon + energy(x, y));
    });
}

Grid c1(const Grid& fine, const Grid& coarse, int pool, int stride) {
    const Size from = fine.size();
    const Size size{(from.width - pool) / stride + 1, (from.height - pool) / stride + 1};
    return tabulate(size, fine.count(), [&](int column, int row, int channel) {
        double most = 0;
        for (int y = stride * row; y < stride * row + pool; ++y) {
            for (int x = stride * column; x < stride * column + pool; ++x) {
                most = std::max({most, fine(x, y, channel),
                                 coarse(x * coarse.size().width / from.width,
                                        y * coarse.size().height / from.height, channel)});
            }
        }
        return most;
    });
}

Grid s2(const Grid& band, const Bank& prototypes, double sigma) {
    Grid result = blockSums(band, prototypes, [](double a, double b) { return (a - b) * (a - b); });
    std::ranges::for_each(result.values(), [&](double& v) { v = std::exp(-v / (2 * sigma * sigma)); });
    return result;
}

} // namespace daub::reference
