// Turns a filter's values into shades.
#include "engine/data/image.h"
#include "engine/filters/filter_result.h"
#include "engine/filters/wavelet/wavelet_bands.h"

#include "engine/data/value_range.h"

#include <algorithm>
#include <cmath>

namespace daub {
namespace {

/// Less than this is rounding error, which should stay invisible.
constexpr float leastSpan = 1e-4F;

enum class Stretch { None, OverRange, AroundZero, Magnitude };

/// Reads one plane for grey, or three for colour.
void shade(ConstFloatPlanes values, Stretch stretch, Planes<Rgba> target, ValueRange plain = {}) {
    ValueRange range = stretch == Stretch::None ? plain : robustRange(values);
    if (stretch == Stretch::AroundZero || stretch == Stretch::Magnitude) {
        const float reach = std::max({std::abs(range.low), std::abs(range.high), leastSpan});
        range = {stretch == Stretch::AroundZero ? -reach : 0, reach};
    }
    const float gain = 255 / greater(range.high - range.low, leastSpan);
    const int step = values.count == 3 ? 1 : 0;
    for (int y = 0; y < values.size.height; ++y) {
        for (int x = 0; x < values.size.width; ++x) {
            const auto level = [&](int component) {
                const float value = values(x, y, component * step);
                return nearestByte(((stretch == Stretch::Magnitude ? std::abs(value) : value) - range.low) *
                                   gain);
            };
            target(x, y) = {level(0), level(1), level(2), 255};
        }
    }
}

} // namespace

Raster<Rgba> drawFilterResult(const FilterResult& result, ValueRange plain) {
    Raster<Rgba> picture(result.values.size());
    const ConstFloatPlanes shown = result.values.view().slice(result.shownPlane);
    switch (result.shading) {
    case Shading::Plain:
        shade(result.values.view(), Stretch::None, picture.view(), plain);
        break;
    case Shading::Stretched:
        shade(shown, Stretch::OverRange, picture.view());
        break;
    case Shading::Signed:
        shade(shown, Stretch::AroundZero, picture.view());
        break;
    case Shading::SubBands:
        for (const auto& [area, level] : subBands(picture.size(), result.waveletLevels)) {
            const bool approximation = area.x == 0 && area.y == 0;
            shade(shown.crop(area), approximation ? Stretch::OverRange : Stretch::Magnitude,
                  picture.view().crop(area));
        }
        break;
    }
    return picture;
}

} // namespace daub
