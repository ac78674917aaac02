#include "engine/data/value_range.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <span>
#include <vector>

namespace daub {
namespace {

std::vector<float> someFiniteValues(ConstFloatPlanes planes) {
    const Size size = planes.size;
    const std::size_t step = samplingStep(size, planes.count);
    std::vector<float> picked;
    for (std::size_t i = 0; i < size.area(); i += step) {
        for (int plane = 0; plane < planes.count; ++plane) {
            const float value =
                planes(static_cast<int>(i % size.width), static_cast<int>(i / size.width), plane);
            if (std::isfinite(value)) {
                picked.push_back(value);
            }
        }
    }
    return picked;
}

bool hasManyTones(std::span<const float> values) {
    constexpr std::size_t many = 16;
    std::set<float> tones;
    return std::ranges::any_of(
        values, [&](float value) { return tones.insert(value).second && tones.size() == many; });
}

/// A highlight that bloomed, or was resampled or corrected, has no one value. It lies far above the rest, and
/// much of it near the type's greatest value.
void dropBlownHighlights(std::vector<float>& values) {
    const float most = std::ranges::max(values);
    const bool fillsType = std::abs(most - 1) < 0.01F || std::abs(most / 65535 - 1) < 0.01F;
    if (!fillsType) {
        return;
    }
    const auto quantile = [&](double share) {
        const auto position =
            values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
        std::ranges::nth_element(values, position);
        return *position;
    };
    const float low = quantile(0.01);
    const float bulk = quantile(0.75);
    if (most - bulk <= 64 * (bulk - low)) {
        return;
    }
    const auto tail = std::partition(values.begin(), values.end(),
                                     [&](float value) { return value <= bulk + 20 * (bulk - low); });
    const auto nearTop =
        std::count_if(tail, values.end(), [&](float value) { return most - value < (most - low) / 10; });
    if (3 * nearTop >= values.end() - tail && hasManyTones({values.begin(), tail})) {
        values.erase(tail, values.end());
    }
}

/// Leaves out that share at each end, and before that a saturated or dead patch: the pixels of the greatest
/// or least value, if they are at most a quarter of the image and lie apart from the rest.
ValueRange trimmedRange(ConstFloatPlanes planes, double outlierShare, const WholeRange& whole) {
    std::vector<float> values = someFiniteValues(planes);
    if (values.empty()) {
        return whole(planes);
    }
    dropBlownHighlights(values);
    const auto trimmed = [outlierShare](std::span<float> some) {
        const auto outliers = static_cast<std::ptrdiff_t>(outlierShare * static_cast<double>(some.size()));
        const auto ranked = [&](auto position) {
            std::ranges::nth_element(some, position);
            return *position;
        };
        return ValueRange{ranked(some.begin() + outliers), ranked(some.end() - 1 - outliers)};
    };
    ValueRange range = trimmed(values);
    const auto [least, most] = std::ranges::minmax(values);
    std::span<float> rest = values;
    for (const float extreme : {least, most}) {
        const std::size_t count =
            rest.end() - std::partition(rest.begin(), rest.end(), [=](float v) { return v != extreme; });
        rest = 4 * count <= values.size() ? rest.first(rest.size() - count) : rest;
    }
    if (const ValueRange inner = trimmed(rest); inner.low < inner.high) {
        // The few flat tones of a drawing lie apart too, though not by far.
        const float gap = (inner.high - inner.low) * (hasManyTones(rest) ? 0.125F : 8);
        range = {inner.low - range.low > gap ? inner.low : range.low,
                 range.high - inner.high > gap ? inner.high : range.high};
    }
    // On a flat background, the few pixels that differ are the subject, not outliers.
    return range.low < range.high ? range : whole(planes);
}

} // namespace

ValueRange fullRange(ConstFloatPlanes planes) {
    ValueRange range{std::numeric_limits<float>::max(), std::numeric_limits<float>::lowest()};
    for (int plane = 0; plane < planes.count; ++plane) {
        for (int y = 0; y < planes.size.height; ++y) {
            for (const float value : std::span(planes.row(y, plane), planes.size.width)) {
                if (std::isfinite(value)) {
                    range = {std::min(range.low, value), std::max(range.high, value)};
                }
            }
        }
    }
    if (range.low > range.high) {
        return {};
    }
    return range.low < range.high ? range : ValueRange{range.low, range.low + std::abs(range.low) + 1};
}

std::size_t samplingStep(Size size, int planes) {
    constexpr std::size_t mostValues = 1 << 18;
    // An odd step avoids visiting only a few columns of an image with a round width.
    return size.area() * planes / mostValues | 1;
}

ValueRange robustRange(ConstFloatPlanes plane, const WholeRange& whole) {
    return trimmedRange(plane, 0.005, whole);
}

std::optional<float> whiteLevel(ConstFloatPlanes colours, double fullScale, const WholeRange& whole) {
    // Small bright things on a dark ground are no outliers here, or the ground's noise would set the scale.
    const auto [low, high] = trimmedRange(colours, 0.0005, whole);
    if (high <= 0 || low < -high / 4) {
        return std::nullopt;
    }
    const auto halvingOf = [](double white, double value) {
        return white * std::exp2(std::ceil(std::log2(value / white)));
    };
    constexpr double resamplingOvershoot = 1.25;
    if (fullScale <= 255 && high <= resamplingOvershoot) {
        return std::min(halvingOf(1, high), 1.0);
    }
    const double number = std::round(high * fullScale);
    const double white = number <= 255 ? halvingOf(255, std::max(number, 1.0)) : halvingOf(1, number + 1) - 1;
    return fullScale > 1 ? std::min(white / fullScale, 1.0) : white;
}

} // namespace daub
