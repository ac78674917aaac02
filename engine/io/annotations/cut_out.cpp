#include "engine/io/annotations/cut_out.h"

#include "engine/io/annotations/pictures.h"
#include "engine/io/images/size_limits.h"
#include "engine/matting/matte.h"

#include <algorithm>
#include <limits>

namespace daub::io {

LabelId commonestOnBorder(const LabelMap& labels) {
    const auto [width, height] = labels.size();
    std::array<int, labelIdCount> counts{};
    for (int x = 0; x < width; ++x) {
        ++counts[labels(x, 0)];
        ++counts[labels(x, height - 1)];
    }
    for (int y = 1; y < height - 1; ++y) {
        ++counts[labels(0, y)];
        ++counts[labels(width - 1, y)];
    }
    return static_cast<LabelId>(std::ranges::max_element(counts) - counts.begin());
}

template <typename Sample>
Raster<Pixel<Sample>> cutOut(const Image& image, const LabelMap& labels, LabelId background, const Runs& band,
                             const Monitor& monitor) {
    constexpr float top = std::numeric_limits<Sample>::max();
    constexpr std::size_t bytesForEachPixel = 64;
    requireFreeMemory("matting it", bytesForEachPixel * image.size().area());
    Raster<Pixel<Sample>> pixels = exports::pixelsOf<Sample>(image);
    Raster<std::uint8_t> mask(image.size());
    std::ranges::transform(labels.values(), mask.values().begin(),
                           [=](LabelId id) { return id != background && id != unpainted; });
    // Data of 12 bits in a file of 16 would otherwise pass for nearly black.
    const float white = image.details().fullScale == top ? top * std::max(image.range(0).high, 1 / top) : top;
    Raster<matting::Colour> colours(image.size());
    std::ranges::transform(pixels.values(), colours.values().begin(), [=](Pixel<Sample> pixel) {
        return matting::Colour{pixel[0] / white, pixel[1] / white, pixel[2] / white};
    });

    const auto rounded = [=](float value) {
        return static_cast<Sample>(std::clamp(value + 0.5F, 0.0F, top));
    };
    for (const auto& [place, opacity, colour] : matting::solveMatte(colours, mask, band, monitor)) {
        Pixel<Sample>& pixel = pixels(place.x, place.y);
        pixel = {rounded(colour[0] * white), rounded(colour[1] * white), rounded(colour[2] * white),
                 rounded(opacity * pixel[3])};
        mask(place.x, place.y) = 1;
    }
    // What was cut away must not stay hidden in the file.
    std::ranges::transform(pixels.values(), mask.values(), pixels.values().begin(),
                           [](Pixel<Sample> pixel, std::uint8_t kept) {
                               return kept == 0 || pixel[3] == 0 ? Pixel<Sample>{} : pixel;
                           });
    return pixels;
}

template Raster<Pixel<std::uint8_t>> cutOut(const Image&, const LabelMap&, LabelId, const Runs&,
                                            const Monitor&);
template Raster<Pixel<std::uint16_t>> cutOut(const Image&, const LabelMap&, LabelId, const Runs&,
                                             const Monitor&);

} // namespace daub::io
