#include "engine/data/image.h"

#include "engine/base/error.h"
#include "engine/base/wording.h"
#include "engine/data/image_repair.h"
#include "engine/data/value_range.h"

#include <algorithm>
#include <cmath>

namespace daub {
namespace {

std::span<float> channelValues(Raster<float>& samples, int channel) {
    const std::size_t area = samples.size().area();
    return samples.values().subspan(channel * area, area);
}

/// Hot pixels, which are few and lie apart, give a picture no colour.
bool isGrey(const Raster<float>& samples) {
    const auto same = [](float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); };
    const auto isColoured = [&](int x, int y) {
        return !same(samples(x, y, 0), samples(x, y, 1)) || !same(samples(x, y, 0), samples(x, y, 2));
    };
    const std::size_t mostHotPixels = samples.size().area() / 1000;
    std::size_t coloured = 0;
    for (int y = 0; y < samples.size().height; ++y) {
        for (int x = 0; x < samples.size().width; ++x) {
            if (isColoured(x, y) && (++coloured > mostHotPixels || (x > 0 && isColoured(x - 1, y)) ||
                                     (y > 0 && isColoured(x, y - 1)))) {
                return false;
            }
        }
    }
    return true;
}

Raster<float> repeatedChannel(const Raster<float>& samples, int count) {
    Raster<float> result(samples.size(), count);
    for (int channel = 0; channel < count; ++channel) {
        std::ranges::copy(samples.values().first(samples.size().area()),
                          channelValues(result, channel).begin());
    }
    return result;
}

} // namespace

Image::Image(Raster<float> samples, ColourModel model, ImageDetails details)
    : mForm{model, {}, details.fullScale} {
    if (samples.empty()) {
        throw Error("the image has no pixels");
    }
    if (model == ColourModel::Srgb && samples.count() != 3) {
        throw Error("an sRGB image has 3 channels, not " + std::to_string(samples.count()));
    }
    if (!details.alpha.empty() && details.alpha.size() != samples.size()) {
        throw Error("the alpha channel is " + describe(details.alpha.size()) + " but the image is " +
                    describe(samples.size()));
    }
    reconcileHoles(samples, details.alpha);
    if (samples.count() == 3 && isGrey(samples)) {
        samples = repeatedChannel(samples, 1);
        mForm.model = ColourModel::Channels;
    }
    const std::optional<float> white =
        mForm.model == ColourModel::Srgb ? whiteLevel(samples.view(), details.fullScale) : std::nullopt;
    mForm.model = white ? ColourModel::Srgb : ColourModel::Channels;
    for (int channel = 0; channel < samples.count(); ++channel) {
        const ConstFloatPlanes plane = samples.view().slice(channel);
        mForm.ranges.push_back(white ? ValueRange{0, *white} : robustRange(plane));
        const std::span<float> values = channelValues(samples, channel);
        const auto isMissing = [](float value) { return !std::isfinite(value); };
        if (std::ranges::any_of(values, isMissing)) {
            std::ranges::replace_if(values, isMissing, white ? 0 : valueAroundHoles(plane));
        }
    }
    mSamples = std::make_shared<const Raster<float>>(std::move(samples));
    mWithoutHotPixels = repaired(mSamples, mForm);
    mDetails = std::make_shared<const ImageDetails>(std::move(details));
}

Image::Image(Raster<float> samples, ImageForm form, ImageDetails details)
    : mSamples(std::make_shared<const Raster<float>>(std::move(samples))), mWithoutHotPixels(mSamples),
      mDetails(std::make_shared<const ImageDetails>(std::move(details))), mForm(std::move(form)) {}

Image::Image(std::shared_ptr<const ResidentSamples> samples, ImageForm form, ImageDetails details)
    : mResident(std::move(samples)), mDetails(std::make_shared<const ImageDetails>(std::move(details))),
      mForm(std::move(form)) {}

Raster<float> Image::valuesAt(std::span<const Point> pixels) const {
    if (mResident) {
        return mResident->valuesAt(pixels);
    }
    Raster<float> row({static_cast<int>(pixels.size()), 1}, channels());
    for (int channel = 0; channel < row.count(); ++channel) {
        const ConstFloatPlanes plane = mWithoutHotPixels->view().slice(channel);
        std::ranges::transform(pixels, row.view().row(0, channel),
                               [&](Point pixel) { return plane(pixel.x, pixel.y); });
    }
    return row;
}

ValueRange Image::shownRange(int channel) const {
    const bool typeTellsWhite = mForm.fullScale <= 255 && range(channel).high <= 1;
    return colourModel() == ColourModel::Srgb && typeTellsWhite ? ValueRange{} : range(channel);
}

Image Image::crop(Rect area) const {
    if (area.empty() || area.clippedTo(size()).size() != area.size()) {
        throw Error("that area is not within the image of " + describe(size()));
    }
    ImageDetails own = details();
    own.alpha = own.alpha.empty() ? own.alpha : cropped(own.alpha, area);
    Image part = *this;
    part.mResident.reset();
    part.mSamples = std::make_shared<const Raster<float>>(cropped(samples(), area));
    part.mWithoutHotPixels = std::make_shared<const Raster<float>>(cropped(withoutHotPixels(), area));
    part.mDetails = std::make_shared<const ImageDetails>(std::move(own));
    return part;
}

Image Image::inForm(const ImageForm& form) const {
    const auto wanted = static_cast<int>(form.ranges.size());
    if (channels() != wanted && (channels() != 1 || wanted != 3)) {
        throw Error("the image has " + counted(channels(), "channel") +
                    ", but the model was learnt from images with " + std::to_string(wanted));
    }
    Image result = *this;
    result.mForm = {form.model, rangesFor(mForm, form), mForm.fullScale};
    if (wanted != channels()) {
        result.mResident.reset();
        result.mSamples = std::make_shared<const Raster<float>>(repeatedChannel(samples(), wanted));
        result.mWithoutHotPixels =
            repaired(result.mSamples, {mForm.model, std::vector(wanted, range(0)), mForm.fullScale});
    }
    return result;
}

} // namespace daub
