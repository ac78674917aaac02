#pragma once

#include "engine/cues/features.h"

namespace daub {

/// A few of the bank's features at pixels all over an image, painted or not.
struct Survey {
    Raster<float> values; ///< One row, with a plane for each feature.
    std::vector<BankPlane> planes;
    std::vector<Position> places; ///< As ShadingSurface has them.
    bool isLab = false;
    ImageForm form;

    int count() const { return values.size().width; }
    int sources() const;
    std::span<const float> plane(int index) const { return {values.view().row(0, index), places.size()}; }
    /// The mean of a source's Gaussians at one pixel.
    float level(int source, int pixel) const;
    /// What a source reads in the dark.
    float black(int source) const;
};

Survey surveyOf(Backend& backend, const Features& features, const ImageForm& form);

/// Distances between the pixels of two surveys, in units of the features' deviations.
class SurveyMetric {
public:
    /// Values that scatter less than this are taken to be constant.
    static constexpr float leastScatter = 1e-4F;

    SurveyMetric(const Survey& a, const Survey& b);

    /// Squared, from each pixel of `all` to one of `other`.
    std::vector<float> distances(const Survey& all, const Survey& other, int pixel) const;

private:
    std::vector<float> mWeights;
};

float quantileOf(std::span<const float> values, double share);

} // namespace daub
