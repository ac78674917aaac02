#include "engine/data/image_form.h"

#include "engine/base/error.h"

#include <algorithm>
#include <cmath>

namespace daub {
namespace {

/// What saving a scene with the one sample type and not the other may have multiplied its samples by.
std::vector<double> conversionFactors(double ownScale, double learntScale) {
    if (ownScale == learntScale) {
        return {1};
    }
    const double sameNumbers = learntScale / ownScale;
    std::vector<double> factors{1, sameNumbers};
    if (ownScale == 255 || learntScale == 255) {
        for (const double cameraWhite : {1023, 4095, 16383}) {
            factors.push_back(sameNumbers * (ownScale == 255 ? 255 / cameraWhite : cameraWhite / 255));
        }
    }
    return factors;
}

/// One type may hold any depth. Only a change of depth moves both ends of every range by the same power of 4.
double withDepthChange(double factor, const ImageForm& own, const ImageForm& learnt) {
    for (const int bits : {-8, -6, -4, -2, 2, 4, 6, 8}) {
        const double changed = std::ldexp(factor, bits);
        const auto fits = [changed](ValueRange now, ValueRange then) {
            return std::abs(std::log2(now.low / (changed * then.low))) < 0.5 &&
                   std::abs(std::log2(now.high / (changed * then.high))) < 0.25;
        };
        if (std::ranges::equal(own.ranges, learnt.ranges, fits)) {
            return changed;
        }
    }
    return factor;
}

} // namespace

std::vector<ValueRange> rangesFor(const ImageForm& own, const ImageForm& learnt) {
    const auto magnitude = [](ValueRange range) {
        return std::max(std::abs(range.low), std::abs(range.high));
    };
    const auto mismatch = [&](double factor) {
        return std::abs(std::log2(magnitude(own.ranges[0]) / (factor * magnitude(learnt.ranges[0]))));
    };
    double factor = std::ranges::min(conversionFactors(own.fullScale, learnt.fullScale), {}, mismatch);
    const bool sameType = own.fullScale == learnt.fullScale;
    if (own.model != ColourModel::Srgb && sameType && own.fullScale != 255) {
        factor = withDepthChange(factor, own, learnt);
    }
    if (own.model == ColourModel::Srgb && learnt.model == ColourModel::Srgb) {
        // Two bits apart, a wide type holds another depth. In 8 bits, or one bit apart, the scene is darker.
        if (mismatch(factor) > 1.5 && !(sameType && own.fullScale == 255)) {
            return own.ranges;
        }
    } else if (!sameType && mismatch(factor) > 3) {
        throw Error("the image has another sample type than those that the model was learnt from, and values "
                    "on another scale");
    }
    std::vector<ValueRange> ranges = learnt.ranges;
    for (ValueRange& range : ranges) {
        range = {static_cast<float>(range.low * factor), static_cast<float>(range.high * factor)};
    }
    return ranges;
}

} // namespace daub
