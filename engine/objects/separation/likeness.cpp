#include "engine/objects/separation/likeness.h"

#include "engine/base/parallel.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace daub {
namespace {

/// The pixels that each cell of a line averages. All cells have as many, some of no weight.
struct BoxTaps {
    BoxTaps(int pixels, double cell) : cells(static_cast<int>(std::ceil(pixels / cell))) {
        const double width = std::max(cell, 1.0);
        count = std::min(static_cast<int>(std::ceil(width)) + 1, pixels);
        for (int index = 0; index < cells; ++index) {
            const double from = std::clamp((index + 0.5) * cell - width / 2, 0.0, pixels - 1.0);
            const double to = std::min<double>(from + width, pixels);
            first.push_back(std::min(static_cast<int>(from), pixels - count));
            for (int pixel = first.back(); pixel < first.back() + count; ++pixel) {
                const double overlap = std::min(to, pixel + 1.0) - std::max<double>(from, pixel);
                weights.push_back(static_cast<float>(std::max(overlap, 0.0) / (to - from)));
            }
        }
    }

    int cells;
    int count = 0;
    std::vector<int> first;
    std::vector<float> weights;
};

template <typename T, typename Value>
void average(Planes<const T> source, Value valueOf, const BoxTaps& across, const BoxTaps& down,
             FloatPlanes target) {
    forEachRange(down.cells, [&](int begin, int end) {
        std::vector<float> sums(source.size.width);
        for (int y = begin; y < end; ++y) {
            std::ranges::fill(sums, 0.0F);
            for (int tap = 0; tap < down.count; ++tap) {
                if (const float weight = down.weights[y * down.count + tap]; weight > 0) {
                    std::transform(sums.begin(), sums.end(), source.row(down.first[y] + tap), sums.begin(),
                                   [=](float sum, T value) { return sum + weight * valueOf(value); });
                }
            }
            for (int x = 0; x < across.cells; ++x) {
                const float* weights = &across.weights[x * across.count];
                target(x, y) =
                    std::inner_product(weights, weights + across.count, &sums[across.first[x]], 0.0F);
            }
        }
    });
}

/// Some of the cells inside the label, and of those just beside it.
struct Sides {
    explicit Sides(ConstFloatPlanes cover) {
        constexpr int reach = 2;
        constexpr double enough = 50'000;
        const int step = 1 + static_cast<int>(std::sqrt(static_cast<double>(cover.size.area()) / enough) / 2);
        const auto isInside = [&](int x, int y) { return cover.size.contains({x, y}) && cover(x, y) > 0.5F; };
        for (int y = 0; y < cover.size.height; y += step) {
            for (int x = 0; x < cover.size.width; x += step) {
                if (isInside(x, y)) {
                    inside.push_back({x, y});
                } else if (isInside(x - reach, y) || isInside(x + reach, y) || isInside(x, y - reach) ||
                           isInside(x, y + reach)) {
                    around.push_back({x, y});
                }
            }
        }
    }

    std::vector<Point> inside;
    std::vector<Point> around;
};

struct Spread {
    float mean;
    float deviation;
};

Spread spreadAt(std::span<const Point> cells, ConstFloatPlanes plane) {
    double sum = 0;
    double squares = 0;
    for (const auto [x, y] : cells) {
        sum += plane(x, y);
        squares += static_cast<double>(plane(x, y)) * plane(x, y);
    }
    const double count = std::max<double>(static_cast<double>(cells.size()), 1);
    return {static_cast<float>(sum / count),
            static_cast<float>(std::sqrt(std::max(squares / count - sum * sum / count / count, 0.0)))};
}

} // namespace

Raster<float> coverAndLikeness(const Image& image, const LabelMap& labels, LabelId label, double cell) {
    const BoxTaps across(labels.size().width, cell);
    const BoxTaps down(labels.size().height, cell);
    Raster<float> planes({across.cells, down.cells}, 2);
    const FloatPlanes cover = planes.view().slice(0);
    const FloatPlanes likeness = planes.view().slice(1);
    average(
        labels.view(), [label](LabelId id) { return static_cast<float>(id == label); }, across, down, cover);
    const Sides sides(cover);
    if (sides.inside.empty() || sides.around.empty()) {
        return planes;
    }

    const std::span<float> values(likeness.data, likeness.size.area());
    Raster<float> channel(planes.size());
    for (int index = 0; index < image.channels(); ++index) {
        const ValueRange range = image.range(index);
        const float gain = 1 / (range.high - range.low);
        average(
            image.withoutHotPixels().view().slice(index),
            [=](float value) { return (value - range.low) * gain; }, across, down, channel.view());
        const float ground = spreadAt(sides.around, channel.view()).mean;
        const float contrast = spreadAt(sides.inside, channel.view()).mean - ground;
        std::ranges::transform(values, channel.values(), values.begin(),
                               [=](float sum, float value) { return sum + contrast * (value - ground); });
    }
    const auto [contrast, deviation] = spreadAt(sides.inside, likeness);
    const float unit = std::max({contrast, deviation, 1e-12F});
    for (float& value : values) {
        value /= unit + std::abs(value) / 3;
    }
    return planes;
}

} // namespace daub
