#include "engine/image.h"

#include "engine/error.h"
#include "engine/wording.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace daub {
namespace {

constexpr double outlierShare = 0.005;
constexpr std::size_t mostRangeSamples = 1 << 18;

std::span<float> channelValues(Raster<float>& samples, int channel) {
    const std::size_t area = samples.size().area();
    return samples.values().subspan(channel * area, area);
}

bool isGrey(Raster<float>& samples) {
    const auto same = [](float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); };
    return std::ranges::equal(channelValues(samples, 0), channelValues(samples, 1), same) &&
           std::ranges::equal(channelValues(samples, 0), channelValues(samples, 2), same);
}

Raster<float> repeatedChannel(const Raster<float>& samples, int count) {
    Raster<float> result(samples.size(), count);
    for (int channel = 0; channel < count; ++channel) {
        std::ranges::copy(samples.values().first(samples.size().area()),
                          channelValues(result, channel).begin());
    }
    return result;
}

/// Makes transparent pixels and pixels without a value the same thing, since what programs store under
/// transparency differs. An alpha channel that hides nothing is dropped.
void reconcileHoles(Raster<float>& samples, Raster<std::uint8_t>& alpha) {
    const std::size_t area = samples.size().area();
    const std::span<float> values = samples.values();
    const auto isFinite = [](float value) { return std::isfinite(value); };
    if (alpha.empty() && std::ranges::all_of(values.first(area), isFinite)) {
        return;
    }
    if (alpha.empty()) {
        alpha = Raster<std::uint8_t>(samples.size(), 1, 255);
    }
    for (std::size_t pixel = 0; pixel < area; ++pixel) {
        std::uint8_t& opacity = alpha.values()[pixel];
        bool known = false;
        for (std::size_t index = pixel; index < values.size(); index += area) {
            values[index] = opacity == 0 ? std::nanf("") : values[index];
            known = known || isFinite(values[index]);
        }
        opacity = known ? opacity : 0;
    }
    if (std::ranges::all_of(alpha.values(), [](std::uint8_t opacity) { return opacity == 255; })) {
        alpha = {};
    }
}

ValueRange fullRange(ConstFloatPlanes plane) {
    ValueRange range{std::numeric_limits<float>::max(), std::numeric_limits<float>::lowest()};
    for (int y = 0; y < plane.size.height; ++y) {
        for (const float value : std::span(plane.row(y), plane.size.width)) {
            if (std::isfinite(value)) {
                range = {std::min(range.low, value), std::max(range.high, value)};
            }
        }
    }
    if (range.low > range.high) {
        return {};
    }
    return range.low < range.high ? range : ValueRange{range.low, range.low + std::abs(range.low) + 1};
}

/// Saving in another sample type keeps either the numbers or their share of the type's range. Whichever
/// brings the two images' values closer is taken to be what happened.
std::vector<ValueRange> rangesInUnitsOf(const ImageForm& own, const ImageForm& other) {
    if (other.model == ColourModel::Srgb || own.fullScale == other.fullScale) {
        return other.ranges;
    }
    const auto magnitude = [](ValueRange range) {
        return std::max(std::abs(range.low), std::abs(range.high));
    };
    const auto mismatch = [&](double factor) {
        return std::abs(std::log(magnitude(own.ranges[0]) / (factor * magnitude(other.ranges[0]))));
    };
    const double sameNumbers = other.fullScale / own.fullScale;
    const double factor = mismatch(sameNumbers) < mismatch(1) ? sameNumbers : 1;
    constexpr double mostRatio = 8;
    if (mismatch(factor) > std::log(mostRatio)) {
        throw Error("the image has another sample type than those that the model was learnt from, and values "
                    "on another scale");
    }
    std::vector<ValueRange> ranges = other.ranges;
    for (ValueRange& range : ranges) {
        range = {static_cast<float>(range.low * factor), static_cast<float>(range.high * factor)};
    }
    return ranges;
}

} // namespace

ValueRange robustRange(ConstFloatPlanes plane) {
    std::vector<float> picked;
    // An odd step avoids visiting only a few columns of an image with a round width.
    const std::size_t step = plane.size.area() / mostRangeSamples | 1;
    for (std::size_t i = 0; i < plane.size.area(); i += step) {
        const float value =
            plane(static_cast<int>(i % plane.size.width), static_cast<int>(i / plane.size.width));
        if (std::isfinite(value)) {
            picked.push_back(value);
        }
    }
    if (picked.empty()) {
        return fullRange(plane);
    }
    const auto outliers = static_cast<std::ptrdiff_t>(outlierShare * static_cast<double>(picked.size()));
    const auto ranked = [&](auto position) {
        std::ranges::nth_element(picked, position);
        return *position;
    };
    const ValueRange range{ranked(picked.begin() + outliers), ranked(picked.end() - 1 - outliers)};
    // On a flat background, the few pixels that differ are the subject, not outliers.
    return range.low < range.high ? range : fullRange(plane);
}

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
    for (int channel = 0; channel < samples.count(); ++channel) {
        const ValueRange range =
            mForm.model == ColourModel::Srgb ? ValueRange{} : robustRange(samples.view().slice(channel));
        for (float& value : channelValues(samples, channel)) {
            value = std::isfinite(value) ? value : range.low;
        }
        mForm.ranges.push_back(range);
    }
    mSamples = std::make_shared<const Raster<float>>(std::move(samples));
    mDetails = std::make_shared<const ImageDetails>(std::move(details));
}

Image Image::inForm(const ImageForm& form) const {
    const auto wanted = static_cast<int>(form.ranges.size());
    if (channels() != wanted && (channels() != 1 || wanted != 3)) {
        throw Error("the image has " + counted(channels(), "channel") +
                    ", but the model was learnt from images with " + std::to_string(wanted));
    }
    Image result = *this;
    result.mForm = {form.model, rangesInUnitsOf(mForm, form), mForm.fullScale};
    if (wanted != channels()) {
        result.mSamples = std::make_shared<const Raster<float>>(repeatedChannel(samples(), wanted));
    }
    return result;
}

} // namespace daub
