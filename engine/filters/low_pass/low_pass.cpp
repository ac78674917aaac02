#include "engine/filters/low_pass/low_pass.h"

#include <array>

namespace daub {
namespace {

AxisFilter<float> binomial(const LowPassSettings& settings) {
    constexpr std::array radii{1, 2, 4};
    const int radius = radii[static_cast<std::size_t>(settings.taps)];
    AxisFilter<float> axis{settings.decimate ? SeparableKind::Decimate : SeparableKind::Smooth, radius};
    float weight = 1.0F / static_cast<float>(1 << 2 * radius);
    for (int k = 0; k <= 2 * radius; ++k) {
        for (auto& taps : axis.taps) {
            taps[AxisFilter<float>::mostRadius - radius + k] = weight;
        }
        weight = weight * static_cast<float>(2 * radius - k) / static_cast<float>(k + 1);
    }
    return axis;
}

} // namespace

Separable<float> lowPassFilter(const LowPassSettings& settings, Size size) {
    const auto along = [&](Axes other, int length) {
        return settings.axes != other && length > 1 ? binomial(settings) : AxisFilter<float>{};
    };
    return {along(Axes::Y, size.width), along(Axes::X, size.height)};
}

DeviceRaster<float> lowPass(Backend& backend, ConstFloatPlanes source, const LowPassSettings& settings) {
    DeviceRaster<float> result;
    DeviceRaster<float> previous;
    for (int level = 0; level < settings.levels; ++level) {
        std::swap(result, previous);
        const Separable<float> filter = lowPassFilter(settings, source.size);
        result.reshape(backend, filter.outputSize(source.size), source.count);
        backend.convolve(source, filter, result.view());
        source = result.view();
    }
    return result;
}

Placement lowPassPlacement(const LowPassSettings& settings, Size source) {
    Placement placement;
    for (int level = 0; level < settings.levels; ++level) {
        const Size next = lowPassFilter(settings, source).outputSize(source);
        placement.stepX *= next.width < source.width ? 2 : 1;
        placement.stepY *= next.height < source.height ? 2 : 1;
        source = next;
    }
    return placement;
}

DeviceRaster<float> lowPassPyramid(Backend& backend, ConstFloatPlanes source, LowPassSettings settings) {
    settings.decimate = true;
    const int levels = std::exchange(settings.levels, 1);
    std::vector<DeviceRaster<float>> owners;
    std::vector<ConstFloatPlanes> stages{source};
    Size size = source.size;
    for (int level = 0; level < levels; ++level) {
        stages.emplace_back(owners.emplace_back(lowPass(backend, stages.back(), settings)).view());
        size.width += stages.back().size.width;
    }
    DeviceRaster<float> pyramid(backend, size, source.count);
    backend.zeroBytes(asBytes(pyramid.view()));
    int left = 0;
    for (const ConstFloatPlanes& stage : stages) {
        copy(backend, stage, pyramid.view().crop({left, 0, stage.size.width, stage.size.height}));
        left += stage.size.width;
    }
    return pyramid;
}

} // namespace daub
