#include "engine/io/images/stored_image.h"

#include "engine/io/images/size_limits.h"

namespace daub::io {
namespace {

template <int Step, typename Sample>
void spreadChannels(const Sample* row, StoredImage& target, int y) {
    // Dividing makes the 8-bit and 16-bit forms of one value the same float.
    const auto full = static_cast<float>(target.details.fullScale);
    const int width = target.samples.size().width;
    for (int channel = 0; channel < target.samples.count(); ++channel) {
        float* plane = target.samples.view().row(y, channel);
        for (int x = 0; x < width; ++x) {
            plane[x] = static_cast<float>(row[x * Step + channel]) / full;
        }
    }
    if (!target.details.alpha.empty()) {
        std::uint8_t* opacities = target.details.alpha.view().row(y);
        for (int x = 0; x < width; ++x) {
            const Sample alpha = row[x * Step + Step - 1];
            opacities[x] = sizeof(Sample) == 1 ? alpha : opacityOf(alpha / full);
        }
    }
}

} // namespace

StoredImage blankImage(Size size, int channels, double fullScale) {
    const int planes = channels < 3 ? 1 : 3;
    requireRoomFor(size.width, size.height, planes);
    return {.samples = Raster<float>(size, planes),
            .details = {.alpha = Raster<std::uint8_t>(size, channels - planes), .fullScale = fullScale}};
}

StoredImage blankIndexedImage(Size size, std::vector<Rgba> palette) {
    requireRoomFor(size.width, size.height, 1);
    palette.resize(256, {0, 0, 0, 255});
    return {.indices = Raster<std::uint8_t>(size), .palette = std::move(palette)};
}

template <typename Sample>
void storeRow(const Sample* row, int step, StoredImage& target, int y) {
    // A step that is known at compile time lets the loop vectorise.
    (step == 1   ? spreadChannels<1, Sample>
     : step == 2 ? spreadChannels<2, Sample>
     : step == 3 ? spreadChannels<3, Sample>
                 : spreadChannels<4, Sample>)(row, target, y);
}

std::uint8_t opacityOf(double alpha) {
    return alpha > 0 ? static_cast<std::uint8_t>(std::clamp(alpha * 255 + 0.5, 1.0, 255.0)) : 0;
}

void takeLastPlaneAsAlpha(StoredImage& stored, float opaque) {
    Raster<float> colours(stored.size(), 3);
    const std::span<const float> values = stored.samples.values();
    std::ranges::copy(values.first(colours.values().size()), colours.values().begin());
    stored.details.alpha = Raster<std::uint8_t>(stored.size());
    std::ranges::transform(values.last(stored.size().area()), stored.details.alpha.values().begin(),
                           [&](float alpha) { return opacityOf(alpha / opaque); });
    stored.samples = std::move(colours);
}

void takeIndicesAsSamples(StoredImage& stored) {
    if (!stored.indices.empty()) {
        stored.samples = Raster<float>(stored.indices.size());
        std::ranges::copy(stored.indices.values(), stored.samples.values().begin());
        stored.details.fullScale = 1;
    }
}

void expandPalette(StoredImage& stored) {
    const bool hasAlpha = std::ranges::any_of(stored.palette, [](Rgba entry) { return entry.alpha < 255; });
    StoredImage expanded = blankImage(stored.size(), hasAlpha ? 4 : 3, 255);
    std::vector<Rgba> row(stored.size().width);
    for (int y = 0; y < stored.size().height; ++y) {
        std::ranges::transform(std::span(stored.indices.view().row(y), row.size()), row.begin(),
                               [&](std::uint8_t index) { return stored.palette[index]; });
        storeRow(reinterpret_cast<const std::uint8_t*>(row.data()), 4, expanded, y);
    }
    stored.samples = std::move(expanded.samples);
    stored.details.alpha = std::move(expanded.details.alpha);
    stored.details.fullScale = expanded.details.fullScale;
    stored.palette.clear();
    stored.indices = {};
}

Image imageFrom(StoredImage stored) {
    if (stored.samples.empty()) {
        expandPalette(stored);
    }
    Raster<std::uint8_t>& alpha = stored.details.alpha;
    // Programs that have no use for the fourth byte of a pixel leave it 0.
    const bool unused =
        std::ranges::all_of(alpha.values(), [](std::uint8_t opacity) { return opacity == 0; });
    alpha = unused ? Raster<std::uint8_t>() : upright(std::move(alpha), stored.orientation);
    if (auto& resolution = stored.details.resolution; resolution && stored.orientation.turn) {
        std::swap(resolution->acrossPerInch, resolution->downPerInch);
    }
    const ColourModel model =
        stored.isColour && stored.samples.count() == 3 ? ColourModel::Srgb : ColourModel::Channels;
    return {upright(std::move(stored.samples), stored.orientation), model, std::move(stored.details)};
}

template void storeRow(const std::uint8_t*, int, StoredImage&, int);
template void storeRow(const std::uint16_t*, int, StoredImage&, int);

} // namespace daub::io
