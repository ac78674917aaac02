#include "engine/io/annotations/geometry/soft_edge.h"
#include "engine/io/annotations/pictures.h"
#include "engine/io/annotations/quoting.h"

#include <algorithm>

namespace daub::io::exports {
namespace {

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

LabelId labelToCutAway(Subject& subject) {
    if (subject.options.background != unpainted) {
        return subject.options.background;
    }
    const LabelId id = commonestOnBorder(subject.item.labels);
    if (id != unpainted) {
        subject.notes.push_back("no label is marked as background, so " + jsonString(subject.label(id).name) +
                                ", which holds most of the border, was cut away");
    }
    return id;
}

template <typename Sample>
Bytes encodeWithOpacity(const Image& image, std::span<const float> opacity) {
    Raster<Pixel<Sample>> pixels = pixelsOf<Sample>(image);
    std::ranges::transform(
        pixels.values(), opacity, pixels.values().begin(), [](Pixel<Sample> pixel, float share) {
            pixel[3] = static_cast<Sample>(std::min<float>(pixel[3] * share + 0.5F, pixel[3]));
            // What was cut away must not stay hidden in the file.
            return pixel[3] == 0 ? Pixel<Sample>{} : pixel;
        });
    return encodeColourPng(pixels, Alpha::Kept, image.details());
}

Bytes encodeCutout(Subject& subject) {
    const Image& image = *subject.item.image;
    const LabelId background = labelToCutAway(subject);
    Raster<std::uint8_t> mask(image.size());
    std::ranges::transform(subject.item.labels.values(), mask.values().begin(),
                           [=](LabelId id) { return id != background && id != unpainted; });
    const Raster<float> opacity = softened(mask, image);
    return image.details().fullScale > 255 ? encodeWithOpacity<std::uint16_t>(image, opacity.values())
                                           : encodeWithOpacity<std::uint8_t>(image, opacity.values());
}

} // namespace

Writer cutoutWriter() {
    return {.format = {"cutout", "Cut-out",
                       "The image without its background, as a transparent PNG with a soft edge.", ".png"},
            .imageFiles = {{encodeCutout}}};
}

} // namespace daub::io::exports
