// Images as PNG and JPEG files, upright and without tags.
#pragma once

#include "engine/io/annotations/writer.h"
#include "engine/io/images/jpeg.h"

#include <array>

namespace daub::io::exports {

using Palette = std::array<Rgba, labelIdCount>;

/// By id; black where there is no label.
Palette paletteOf(std::span<const LabelInfo> labels);

/// Pascal VOC's, by index.
Palette vocPalette();

/// The channel that is shown as red, green or blue.
inline int shownChannel(const Image& image, int component) {
    return image.channels() >= 3 ? component : 0;
}

/// Of uint8 or uint16. Values that fit stay as they are, and other measurements are stretched over their
/// range.
template <typename Sample>
Raster<Pixel<Sample>> pixelsOf(const Image& image);

Bytes encodePictureJpeg(Subject& subject);

/// For formats that point to a picture: adds a note if that is a photo which only its EXIF tag turns upright.
void noteRotation(Subject& subject);

} // namespace daub::io::exports
