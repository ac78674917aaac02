#pragma once

#include "engine/raster.h"

#include <vector>

namespace daub {

enum class ColourModel {
    Srgb,    ///< Red, green and blue, each in [0, 1].
    Channels ///< Any number of measurements, in any unit.
};

/// The span of a host plane's finite values, outliers left aside; never empty.
ValueRange robustRange(ConstFloatPlanes plane);

/// The picture to be segmented. It never changes, so threads share it freely.
class Image {
public:
    /// Colour images whose three channels are equal become one grey channel, and samples that are
    /// not finite become the low end of their channel's range.
    Image(Raster<float> samples, ColourModel model);

    Size size() const { return mSamples.size(); }
    int channels() const { return mSamples.count(); }
    ColourModel colourModel() const { return mModel; }
    const Raster<float>& samples() const { return mSamples; }

    /// A channel's `robustRange`; [0, 1] for sRGB.
    ValueRange range(int channel) const { return mRanges[channel]; }

private:
    Raster<float> mSamples;
    ColourModel mModel;
    std::vector<ValueRange> mRanges;
};

} // namespace daub
