#include "engine/io/annotations/pictures.h"

#include <algorithm>
#include <limits>

namespace daub::io::exports {

Palette paletteOf(std::span<const LabelInfo> labels) {
    Palette palette{};
    for (const LabelInfo& label : labels) {
        palette[label.id] = label.colour;
    }
    return palette;
}

Palette vocPalette() {
    Palette palette{};
    for (int index = 0; index < labelIdCount; ++index) {
        const auto component = [&](int first) {
            return static_cast<std::uint8_t>((index >> first & 1) << 7 | (index >> (first + 3) & 1) << 6 |
                                             (index >> (first + 6) & 1) << 5);
        };
        palette[index] = {component(0), component(1), component(2), 255};
    }
    return palette;
}

template <typename Sample>
Raster<Pixel<Sample>> pixelsOf(const Image& image) {
    constexpr Sample top = std::numeric_limits<Sample>::max();
    const bool fits = image.details().fullScale == top;
    const std::size_t count = image.size().area();
    Raster<Pixel<Sample>> pixels(image.size());
    const std::span<Pixel<Sample>> target = pixels.values();
    for (int component = 0; component < 3; ++component) {
        const int channel = shownChannel(image, component);
        const ValueRange range = fits ? ValueRange{} : image.shownRange(channel);
        const float gain = top / (range.high - range.low);
        const float* source = image.samples().view().row(0, channel);
        for (std::size_t index = 0; index < count; ++index) {
            target[index][component] =
                static_cast<Sample>(std::clamp<float>((source[index] - range.low) * gain + 0.5F, 0, top));
        }
    }
    const std::span<const std::uint8_t> alpha = image.details().alpha.values();
    for (std::size_t index = 0; index < count; ++index) {
        target[index][3] = alpha.empty() ? top : alpha[index] * (top / 255);
    }
    return pixels;
}

Bytes encodePicturePng(Subject& subject) {
    const Image& image = *subject.item.image;
    return encodeColourPng(pixelsOf<std::uint8_t>(image),
                           image.details().alpha.empty() ? Alpha::Dropped : Alpha::Kept);
}

Bytes encodePictureJpeg(Subject& subject) {
    return encodeColourJpeg(pixelsOf<std::uint8_t>(*subject.item.image));
}

void noteRotation(Subject& subject) {
    if (!subject.picture.empty() && subject.picture == subject.item.source &&
        isTurnedByTag(subject.picture)) {
        subject.notes.push_back(
            "the labels are upright, but " + subject.pictureName() +
            " is so only by its EXIF tag, which many programs ignore; export a folder with "
            "the images to get a picture that matches");
    }
}

template Raster<Pixel<std::uint8_t>> pixelsOf(const Image&);
template Raster<Pixel<std::uint16_t>> pixelsOf(const Image&);

} // namespace daub::io::exports
