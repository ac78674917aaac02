#include "engine/io/pixels.h"

#include "engine/error.h"

#include <algorithm>
#include <limits>

namespace daub::io {
namespace {

template <int Step, typename Sample>
void spreadChannels(const Sample* row, FloatPlanes target, int y) {
    // Dividing makes the 8-bit and 16-bit forms of one value the same float.
    constexpr float full = std::numeric_limits<Sample>::max();
    for (int channel = 0; channel < target.count; ++channel) {
        float* plane = target.row(y, channel);
        for (int x = 0; x < target.size.width; ++x) {
            plane[x] = static_cast<float>(row[x * Step + channel]) / full;
        }
    }
}

/// A step that is known at compile time lets the loop vectorise.
template <typename Sample>
void spreadSamples(const Sample* row, int step, FloatPlanes target, int y) {
    (step == 1   ? spreadChannels<1, Sample>
     : step == 3 ? spreadChannels<3, Sample>
                 : spreadChannels<4, Sample>)(row, target, y);
}

} // namespace

void requireReadableSize(Size size) {
    requireReadableSize(size.width, size.height, 1);
}

void requireReadableSize(std::size_t width, std::size_t height, std::size_t planes) {
    constexpr int mostMegapixels = 250;
    constexpr int mostMegavalues = 2000;
    const double megapixels = static_cast<double>(width) * static_cast<double>(height) / 1e6;
    const std::string size = "at " + std::to_string(width) + " x " + std::to_string(height);
    if (megapixels > mostMegapixels) {
        throw Error(size + " it is over the limit of " + std::to_string(mostMegapixels) + " megapixels");
    }
    if (megapixels * static_cast<double>(planes) > mostMegavalues) {
        throw Error(size + " x " + std::to_string(planes) + " it is over the limit of " +
                    std::to_string(mostMegavalues) + " million values");
    }
}

void spreadRow(const std::uint8_t* row, int step, FloatPlanes target, int y) {
    spreadSamples(row, step, target, y);
}

void spreadRow(const std::uint16_t* row, int step, FloatPlanes target, int y) {
    spreadSamples(row, step, target, y);
}

Image photoFrom(Raster<float> samples) {
    // Cameras' 10- to 14-bit data lies in the bottom quarter of a 16-bit file, and is no sRGB.
    const bool fillsRange = std::ranges::any_of(samples.values(), [](float value) { return value > 0.25F; });
    const ColourModel model = samples.count() == 3 && fillsRange ? ColourModel::Srgb : ColourModel::Channels;
    return {std::move(samples), model};
}

Image photoOrMeasurementsFrom(Raster<float> samples) {
    if (std::ranges::all_of(samples.values(), [](float value) { return value >= 0 && value <= 1; })) {
        return photoFrom(std::move(samples));
    }
    return {std::move(samples), ColourModel::Channels};
}

} // namespace daub::io
