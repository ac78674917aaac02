// What labels look like, learnt from strokes on some images for use on others.
#pragma once

#include "engine/image.h"
#include "engine/parameters.h"
#include "engine/scribbles.h"

#include <map>

namespace daub {

class Backend;

/// It holds only with the feature settings that it was learnt with.
struct Appearance {
    ImageForm form;
    /// For each label, one row with a column for each sample and a plane for each feature.
    std::map<LabelId, Raster<float>> samples;
    /// What HMAX's feature used, if the settings left it to imprint prototypes from the image.
    std::shared_ptr<const FilterBank> prototypes;
};

/// The painted ids with those of the appearance, if there is one; ascending.
std::vector<LabelId> withLabelsOf(const Appearance* appearance, const std::vector<LabelId>& painted);

/// From one image's strokes. With `like`, the result can be merged with that. Throws Error.
Appearance learnAppearance(Backend& backend, const Image& image, const Scribbles& strokes,
                           const Parameters& parameters, const Appearance* like = nullptr);

/// All their samples, thinned evenly where a label has very many. There must be at least one part.
Appearance mergeAppearances(std::span<const Appearance* const> parts, const Parameters& parameters);

/// Whether what was learnt with one set of parameters holds for the other.
bool learnAlike(const Parameters& a, const Parameters& b);

/// What a segmentation by an appearance uses instead of these parameters: position plays no part in it.
Parameters parametersFor(const Appearance& appearance, Parameters parameters);

} // namespace daub
