#include "engine/image.h"

#include "engine/error.h"
#include "engine/value_range.h"
#include "engine/wording.h"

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

/// The median of the values beside those that are missing, so that a hole looks like no object of its own.
float valueAroundHoles(ConstFloatPlanes plane) {
    const auto isHole = [&](int x, int y) {
        return plane.size.contains({x, y}) && !std::isfinite(plane(x, y));
    };
    std::vector<float> rim;
    for (int y = 0; y < plane.size.height; ++y) {
        for (int x = 0; x < plane.size.width; ++x) {
            if (!isHole(x, y) &&
                (isHole(x - 1, y) || isHole(x + 1, y) || isHole(x, y - 1) || isHole(x, y + 1))) {
                rim.push_back(plane(x, y));
            }
        }
    }
    const auto middle = rim.begin() + std::ssize(rim) / 2;
    std::ranges::nth_element(rim, middle);
    return rim.empty() ? 0 : *middle;
}

/// Empty if a neighbour lies outside the range too, and so the pixel is part of something real.
std::optional<float> meanOfNeighbours(ConstFloatPlanes plane, Point pixel, ValueRange range) {
    const Rect around = Rect{pixel.x - 1, pixel.y - 1, 3, 3}.clippedTo(plane.size);
    const float margin = (range.high - range.low) / 8;
    double sum = 0;
    std::size_t count = 0;
    for (int y = around.y; y < around.bottom(); ++y) {
        for (const float value : std::span(plane.row(y) + around.x, around.width)) {
            if (value >= range.low - margin && value <= range.high + margin) {
                sum += value;
                ++count;
            }
        }
    }
    return count > 0 && count + 1 == around.size().area()
               ? std::optional<float>(sum / static_cast<double>(count))
               : std::nullopt;
}

std::shared_ptr<const Raster<float>> repaired(const std::shared_ptr<const Raster<float>>& samples,
                                              const ImageForm& form) {
    std::shared_ptr<Raster<float>> copy;
    for (int channel = 0; channel < samples->count(); ++channel) {
        const ValueRange range = form.ranges[channel];
        if (form.fullScale > 1 && range == ValueRange{}) {
            continue; // Integers that fill their type have no room for one.
        }
        const float margin = (range.high - range.low) / 2;
        const ConstFloatPlanes plane = samples->view().slice(channel);
        for (int y = 0; y < plane.size.height; ++y) {
            for (int x = 0; x < plane.size.width; ++x) {
                const bool isFarOut = plane(x, y) < range.low - margin || plane(x, y) > range.high + margin;
                if (const auto mean = isFarOut ? meanOfNeighbours(plane, {x, y}, range) : std::nullopt) {
                    copy = copy ? copy : std::make_shared<Raster<float>>(*samples);
                    (*copy)(x, y, channel) = *mean;
                }
            }
        }
    }
    return copy ? copy : samples;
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

ValueRange Image::shownRange(int channel) const {
    const bool typeTellsWhite = mForm.fullScale <= 255 && range(channel).high <= 1;
    return colourModel() == ColourModel::Srgb && typeTellsWhite ? ValueRange{} : range(channel);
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
        result.mSamples = std::make_shared<const Raster<float>>(repeatedChannel(samples(), wanted));
        result.mWithoutHotPixels =
            repaired(result.mSamples, {mForm.model, std::vector(wanted, range(0)), mForm.fullScale});
    }
    return result;
}

} // namespace daub
