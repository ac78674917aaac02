#pragma once

#include "engine/filters/wavelet/wavelet.h"

#include <optional>

namespace daub {

struct TransformRequest {
    WaveletFamily family = WaveletFamily::Haar;
    int levels = 3;
    std::optional<PerAxis> axisLevels = {}; ///< Replaces `levels`, and makes an image's transform separable.
    bool inverse = false;
    std::optional<PerAxis> original = {}; ///< The size that the inverse crops to; 0 leaves y or z whole.
    bool doublePrecision = false;         ///< Implied by an input of doubles.
};

/// What a request comes to for one array.
struct TransformPlan {
    int dimensions;
    bool pyramid;
    PerAxis original;
    PerAxis wanted;
    PerAxis levels;
};

TransformPlan planTransform(const TransformRequest& request, PerAxis stored, int dimensions);
/// Padding brings a length such as 6 to 8, which has room for a level more than the transform could use.
bool mayHaveBeenCapped(const TransformPlan& plan);
std::string summariseTransform(const TransformPlan& plan, const TransformRequest& request, PerAxis written);
std::string joinAxes(PerAxis numbers, int count, const std::string& separator);

} // namespace daub
