#pragma once

#include "engine/data/planes.h"

#include <vector>

namespace daub {

enum class ColourModel {
    Srgb,    ///< Red, green and blue, which share one range from 0 to white.
    Channels ///< Any number of measurements, in any unit.
};

/// How an image's samples become features. Images of one form can share what was learnt from strokes.
struct ImageForm {
    ColourModel model = ColourModel::Channels;
    std::vector<ValueRange> ranges; ///< One for each channel.
    double fullScale = 1;           ///< As in ImageDetails.

    /// Integers that fill their type have none.
    bool hasRoomForHotPixels(int channel) const { return fullScale <= 1 || ranges[channel] != ValueRange{}; }
    bool operator==(const ImageForm&) const = default;
};

/// The ranges of `learnt`, for the samples of an image whose own form is `own`. Throws Error if the two
/// cannot be matched.
std::vector<ValueRange> rangesFor(const ImageForm& own, const ImageForm& learnt);

} // namespace daub
