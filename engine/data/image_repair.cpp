#include "engine/data/image_repair.h"

#include "engine/data/hot_pixel.h"

#include <algorithm>
#include <cmath>

namespace daub {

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
        if (!form.hasRoomForHotPixels(channel)) {
            continue;
        }
        const ValueRange range = form.ranges[channel];
        const ConstFloatPlanes plane = samples->view().slice(channel);
        for (int y = 0; y < plane.size.height; ++y) {
            for (int x = 0; x < plane.size.width; ++x) {
                if (const float value = unlessHot(plane, x, y, range); value != plane(x, y)) {
                    copy = copy ? copy : std::make_shared<Raster<float>>(*samples);
                    (*copy)(x, y, channel) = value;
                }
            }
        }
    }
    return copy ? copy : samples;
}

} // namespace daub
