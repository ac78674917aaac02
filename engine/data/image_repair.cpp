#include "engine/data/image_repair.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace daub {
namespace {

/// Empty if a neighbour lies outside the range too, and so the pixel is part of something real.
std::optional<float> meanOfNeighbours(ConstFloatPlanes plane, Point pixel, ValueRange range) {
    const Rect around = Rect{pixel.x - 1, pixel.y - 1, 3, 3}.clippedTo(plane.size);
    const float margin = (range.high - range.low) / 8;
    double sum = 0;
    std::size_t count = 0;
    for (int y = around.y; y < around.bottom(); ++y) {
        for (const float value : std::span(plane.row(y) + around.x, around.width)) {
            if (value >= range.low - margin && value <= range.high + margin) {
                sum += value;
                ++count;
            }
        }
    }
    return count > 0 && count + 1 == around.size().area()
               ? std::optional<float>(sum / static_cast<double>(count))
               : std::nullopt;
}

} // namespace

void reconcileHoles(Raster<float>& samples, Raster<std::uint8_t>& alpha) {
    const std::size_t area = samples.size().area();
    const std::span<float> values = samples.values();
    const auto isFinite = [](float value) { return std::isfinite(value); };
    if (alpha.empty() && std::ranges::all_of(values.first(area), isFinite)) {
        return;
    }
    if (alpha.empty()) {
        alpha = Raster<std::uint8_t>(samples.size(), 1, 255);
    }
    for (std::size_t pixel = 0; pixel < area; ++pixel) {
        std::uint8_t& opacity = alpha.values()[pixel];
        bool known = false;
        for (std::size_t index = pixel; index < values.size(); index += area) {
            values[index] = opacity == 0 ? std::nanf("") : values[index];
            known = known || isFinite(values[index]);
        }
        opacity = known ? opacity : 0;
    }
    if (std::ranges::all_of(alpha.values(), [](std::uint8_t opacity) { return opacity == 255; })) {
        alpha = {};
    }
}

float valueAroundHoles(ConstFloatPlanes plane) {
    const auto isHole = [&](int x, int y) {
        return plane.size.contains({x, y}) && !std::isfinite(plane(x, y));
    };
    std::vector<float> rim;
    for (int y = 0; y < plane.size.height; ++y) {
        for (int x = 0; x < plane.size.width; ++x) {
            if (!isHole(x, y) &&
                (isHole(x - 1, y) || isHole(x + 1, y) || isHole(x, y - 1) || isHole(x, y + 1))) {
                rim.push_back(plane(x, y));
            }
        }
    }
    const auto middle = rim.begin() + std::ssize(rim) / 2;
    std::ranges::nth_element(rim, middle);
    return rim.empty() ? 0 : *middle;
}

std::shared_ptr<const Raster<float>> repaired(const std::shared_ptr<const Raster<float>>& samples,
                                              const ImageForm& form) {
    std::shared_ptr<Raster<float>> copy;
    for (int channel = 0; channel < samples->count(); ++channel) {
        const ValueRange range = form.ranges[channel];
        if (form.fullScale > 1 && range == ValueRange{}) {
            continue; // Integers that fill their type have no room for one.
        }
        const float margin = (range.high - range.low) / 2;
        const ConstFloatPlanes plane = samples->view().slice(channel);
        for (int y = 0; y < plane.size.height; ++y) {
            for (int x = 0; x < plane.size.width; ++x) {
                const bool isFarOut = plane(x, y) < range.low - margin || plane(x, y) > range.high + margin;
                if (const auto mean = isFarOut ? meanOfNeighbours(plane, {x, y}, range) : std::nullopt) {
                    copy = copy ? copy : std::make_shared<Raster<float>>(*samples);
                    (*copy)(x, y, channel) = *mean;
                }
            }
        }
    }
    return copy ? copy : samples;
}

} // namespace daub
