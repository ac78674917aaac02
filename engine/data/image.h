#pragma once

#include "engine/data/image_form.h"
#include "engine/data/raster.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace daub {

/// The size of a pixel of the upright image.
struct Calibration {
    double pixelWidth = 1;
    double pixelHeight = 1;
    std::string unit; ///< "inch", "cm" or any that ImageJ wrote, in UTF-8.

    bool operator==(const Calibration&) const = default;
};

/// How large a picture is printed, which says nothing about the size of what it shows.
struct PrintResolution {
    double acrossPerInch = 0;
    double downPerInch = 0;

    bool operator==(const PrintResolution&) const = default;
};

/// What a file says beside its samples.
struct ImageDetails {
    Raster<std::uint8_t> alpha = {}; ///< Not premultiplied; empty if the image is opaque.
    std::optional<Calibration> calibration = {};
    double fullScale = 1; ///< The stored value that a sample of 1 stands for, such as 65535.
    std::optional<PrintResolution> resolution = {};
    std::vector<std::uint8_t> colourProfile = {}; ///< ICC, for the file's own colour model; may be empty.
    std::vector<std::string> channelNames = {};   ///< One for each, or none.
};

class Image;

/// An image's samples in a GPU's memory, without hot pixels. Any thread may use it.
class ResidentSamples {
public:
    virtual ~ResidentSamples() = default;

    virtual ConstFloatPlanes onDevice() const = 0;
    /// As in Image.
    virtual Raster<float> valuesAt(std::span<const Point> pixels) const = 0;
    /// The means of squares of that side.
    virtual Raster<float> averaged(int cell) const = 0;
    /// The whole image, which the first call fetches.
    virtual const Image& onHost() const = 0;
};

/// The picture to be segmented. It never changes, so threads share it freely, and copies are cheap.
class Image {
public:
    /// Three equal channels become one grey channel, and sRGB with negative values becomes measurements.
    /// Samples that are not finite, and those of fully transparent pixels, become black in sRGB and otherwise
    /// like their surroundings; a pixel with no finite sample counts as transparent.
    Image(Raster<float> samples, ColourModel model, ImageDetails details = {});

    /// A part of something larger, whose finite samples are taken as they are.
    Image(Raster<float> samples, ImageForm form, ImageDetails details);

    /// Segmenting it on the GPU fetches only some of its samples.
    Image(std::shared_ptr<const ResidentSamples> samples, ImageForm form, ImageDetails details);

    Size size() const { return mResident ? mResident->onDevice().size : mSamples->size(); }
    int channels() const { return static_cast<int>(mForm.ranges.size()); }
    ColourModel colourModel() const { return mForm.model; }
    const Raster<float>& samples() const { return mResident ? mResident->onHost().samples() : *mSamples; }
    /// What is segmented: the same, with each lone value far outside its range made like its neighbours.
    const Raster<float>& withoutHotPixels() const {
        return mResident ? mResident->onHost().withoutHotPixels() : *mWithoutHotPixels;
    }
    /// Some of those, as one row.
    Raster<float> valuesAt(std::span<const Point> pixels) const;
    /// Null unless it lives on a GPU.
    const ResidentSamples* resident() const { return mResident.get(); }
    const ImageDetails& details() const { return *mDetails; }
    bool isTransparent(Point pixel) const {
        return !mDetails->alpha.empty() && mDetails->alpha(pixel.x, pixel.y) == 0;
    }

    /// A channel's `robustRange`; from 0 to the `whiteLevel` for sRGB.
    ValueRange range(int channel) const { return mForm.ranges[channel]; }
    /// What shows as black and as white: the same, but a dark photo stays dark if its type tells its white.
    ValueRange shownRange(int channel) const;
    const ImageForm& form() const { return mForm; }
    /// The same picture in another image's form. Throws Error unless that has as many channels, or three for
    /// a grey image, and values that can be matched with this one's.
    Image inForm(const ImageForm& form) const;
    /// A part, whose values keep the meaning that they have in the whole. Throws Error unless it lies inside.
    Image crop(Rect area) const;

private:
    std::shared_ptr<const Raster<float>> mSamples;
    std::shared_ptr<const Raster<float>> mWithoutHotPixels; ///< The very same if there are none.
    std::shared_ptr<const ResidentSamples> mResident;       ///< Stands in for those two.
    std::shared_ptr<const ImageDetails> mDetails;
    ImageForm mForm;
};

} // namespace daub
