// Finds the change of gain, offset and stain between two images.
#pragma once

#include "engine/cues/matching/survey.h"

#include <limits>

namespace daub {

/// A gain and an offset for each source of the bank.
struct Exposure {
    std::vector<float> gains;
    std::vector<float> offsets;

    float apply(const BankPlane& plane, float value) const {
        return plane.kind == BankPlane::Kind::Filter
                   ? value
                   : gains[plane.source] * value + (plane.isLevel() ? offsets[plane.source] : 0);
    }
    Survey apply(Survey survey) const;
};

/// Each pixel of either survey with the most similar one of the other.
struct SurveyPairs {
    struct Pair {
        int from = 0;
        int to = 0;
        float squaredDistance = std::numeric_limits<float>::max();
        double weight = 0; ///< They sum to 1, and what only one of the images has hardly counts.
    };

    SurveyPairs(const Survey& from, const Survey& to);

    std::vector<Pair> pairs;
    double misfit = 0;
};

/// What holds if both images were taken alike.
Exposure unchangedExposure(const Survey& from, const Survey& to);
/// What makes their medians and their scatters equal.
Exposure levellingExposure(const Survey& from, const Survey& to);
/// Fits it to pairs, which may have been made with an earlier one.
void fitExposure(const Survey& from, const Survey& to, const SurveyPairs& paired, Exposure& exposure);

struct ExposureMatch {
    Exposure exposure;
    double misfit = 0;
};

/// Iterative closest points from both of those starts: what makes one survey most like the other, whatever
/// share of each image a label has.
ExposureMatch matchExposure(const Survey& from, const Survey& to);

} // namespace daub
