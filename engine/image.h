#pragma once

#include "engine/calibration.h"
#include "engine/raster.h"

#include <memory>
#include <optional>
#include <vector>

namespace daub {

enum class ColourModel {
    Srgb,    ///< Red, green and blue, each in [0, 1].
    Channels ///< Any number of measurements, in any unit.
};

/// The span of a host plane's finite values, outliers left aside; never empty.
ValueRange robustRange(ConstFloatPlanes plane);

/// How an image's samples become features. Images of one form can share what was learnt from strokes.
struct ImageForm {
    ColourModel model = ColourModel::Channels;
    std::vector<ValueRange> ranges; ///< One for each channel.
    double fullScale = 1;           ///< As in ImageDetails.

    bool operator==(const ImageForm&) const = default;
};

/// What a file says beside its samples.
struct ImageDetails {
    Raster<std::uint8_t> alpha = {}; ///< Not premultiplied; empty if the image is opaque.
    std::optional<Calibration> calibration = {};
    double fullScale = 1; ///< The stored value that a sample of 1 stands for, such as 65535.
};

/// The picture to be segmented. It never changes, so threads share it freely, and copies are cheap.
class Image {
public:
    /// Colour images whose three channels are equal become one grey channel. Samples that are not finite,
    /// and those of fully transparent pixels, become the low end of their channel's range; a pixel with
    /// no finite sample counts as transparent.
    Image(Raster<float> samples, ColourModel model, ImageDetails details = {});

    Size size() const { return mSamples->size(); }
    int channels() const { return mSamples->count(); }
    ColourModel colourModel() const { return mForm.model; }
    const Raster<float>& samples() const { return *mSamples; }
    const ImageDetails& details() const { return *mDetails; }
    bool isTransparent(Point pixel) const {
        return !mDetails->alpha.empty() && mDetails->alpha(pixel.x, pixel.y) == 0;
    }

    /// A channel's `robustRange`; [0, 1] for sRGB.
    ValueRange range(int channel) const { return mForm.ranges[channel]; }
    const ImageForm& form() const { return mForm; }
    /// The same picture in another image's form. Throws Error unless that has as many channels, or three for
    /// a grey image, and values that can be matched with this one's.
    Image inForm(const ImageForm& form) const;

private:
    std::shared_ptr<const Raster<float>> mSamples;
    std::shared_ptr<const ImageDetails> mDetails;
    ImageForm mForm;
};

} // namespace daub
