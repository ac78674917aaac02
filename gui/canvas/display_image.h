// How an image's samples become colours on a screen. None of it affects the segmentation.
#pragma once

#include "engine/data/image.h"

#include <QImage>

#include <array>

namespace daub::gui {

struct DisplayMapping {
    /// Shown as red, green and blue, each of which may be left dark. One channel in all three is grey.
    std::array<std::optional<int>, 3> channels;
    std::vector<ValueRange> levels; ///< The black and white point of each of the image's channels.
    double gamma = 1;               ///< Above 1 it brightens the middle tones.

    bool operator==(const DisplayMapping&) const = default;
};

/// Stretches measurements over their range. Two channels are magenta and green; of more, the first three
/// show.
DisplayMapping usualMapping(const Image& image);

/// One pixel for each `cell` x `cell` of the image's: RGBX8888, or premultiplied RGBA8888 if it has alpha.
QImage renderDisplay(const Image& image, const DisplayMapping& mapping, int cell = 1);

inline QImage toDisplayImage(const Image& image) {
    return renderDisplay(image, usualMapping(image));
}

} // namespace daub::gui
