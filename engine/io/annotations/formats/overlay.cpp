#include "engine/io/annotations/pictures.h"

#include <algorithm>

namespace daub::io::exports {
namespace {

/// Whether another label lies that far away along a row or a column.
bool isOnOutline(const LabelMap& labels, int x, int y, int thickness) {
    const auto [width, height] = labels.size();
    const LabelId id = labels(x, y);
    return labels(std::max(x - thickness, 0), y) != id ||
           labels(std::min(x + thickness, width - 1), y) != id ||
           labels(x, std::max(y - thickness, 0)) != id ||
           labels(x, std::min(y + thickness, height - 1)) != id;
}

Bytes encodeOverlay(Subject& subject) {
    constexpr int tintPercent = 40;
    constexpr int pixelsPerThickness = 1500;
    const LabelMap& labels = subject.item.labels;
    const auto [width, height] = labels.size();
    const int thickness = ceilDiv(std::max(width, height), pixelsPerThickness);
    const Palette palette = paletteOf(subject.labels);
    Raster<Pixel<std::uint8_t>> pixels = pixelsOf<std::uint8_t>(*subject.item.image);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const LabelId id = labels(x, y);
            const int percent = id == unpainted || id == subject.options.background ? 0
                                : isOnOutline(labels, x, y, thickness)              ? 100
                                                                                    : tintPercent;
            const auto mixed = [&](int under, int over) {
                return static_cast<std::uint8_t>((under * (100 - percent) + over * percent + 50) / 100);
            };
            const Rgba colour = palette[id];
            Pixel<std::uint8_t>& pixel = pixels(x, y);
            pixel = {mixed(pixel[0], colour.red), mixed(pixel[1], colour.green), mixed(pixel[2], colour.blue),
                     255};
        }
    }
    return extensionOf(subject.file) == ".png" ? encodeColourPng(pixels, Alpha::Dropped)
                                               : encodeColourJpeg(pixels);
}

} // namespace

Writer overlayWriter() {
    return {.format = {"overlay", "Overlay picture",
                       "The image with its labels tinted and outlined, to look at, as .png or .jpg.", ".png"},
            .otherExtensions = {".jpg", ".jpeg"},
            .imageFiles = {{encodeOverlay}}};
}

} // namespace daub::io::exports
