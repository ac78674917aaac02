// Finds the change of gain, offset and stain between two images.
#pragma once

#include "engine/cues/features.h"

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
};

/// A few of the bank's features at pixels all over an image, painted or not.
struct Survey {
    Raster<float> values; ///< One row, with a plane for each feature.
    std::vector<BankPlane> planes;
    bool isLab = false;
    ImageForm form;
};

Survey surveyOf(Backend& backend, const Features& features, const ImageForm& form);

struct ExposureMatch {
    Exposure exposure;
    /// For each pixel of the other survey, the squared distance to the nearest of this one, over what is
    /// usual within this one.
    std::vector<float> remoteness;
};

/// What makes one image's survey most like another's, whatever share of each image a label has.
ExposureMatch matchExposure(const Survey& survey, const Survey& other);

/// From 0 to 1: how much of an image resembles nothing in any of the images that were matched with it.
double strangenessOf(std::span<const ExposureMatch> matches);

} // namespace daub
