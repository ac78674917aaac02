#include "engine/image.h"

#include "engine/error.h"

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
    return std::ranges::equal(channelValues(samples, 0), channelValues(samples, 1)) &&
           std::ranges::equal(channelValues(samples, 0), channelValues(samples, 2));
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

Image::Image(Raster<float> samples, ColourModel model) : mSamples(std::move(samples)), mModel(model) {
    if (mSamples.empty()) {
        throw Error("the image has no pixels");
    }
    if (mModel == ColourModel::Srgb && channels() != 3) {
        throw Error("an sRGB image has 3 channels, not " + std::to_string(channels()));
    }
    if (channels() == 3 && isGrey(mSamples)) {
        Raster<float> grey(size());
        std::ranges::copy(channelValues(mSamples, 0), grey.values().begin());
        mSamples = std::move(grey);
        mModel = ColourModel::Channels;
    }
    for (int channel = 0; channel < channels(); ++channel) {
        const std::span<float> values = channelValues(mSamples, channel);
        const ValueRange range =
            mModel == ColourModel::Srgb ? ValueRange{} : robustRange(mSamples.view().slice(channel));
        for (float& value : values) {
            value = std::isfinite(value) ? value : range.low;
        }
        mRanges.push_back(range);
    }
}

} // namespace daub
