// What labels look like, learnt from strokes on some images for use on others.
#pragma once

#include "engine/data/image.h"
#include "engine/data/label_store.h"
#include "engine/filters/hmax/filter_bank.h"
#include "engine/parameters/parameters.h"

#include <map>

namespace daub {

class Backend;

/// It holds only with the feature settings that it was learnt with.
struct TrainedModel {
    ImageForm form;
    /// For each label, one row with a column for each sample and a plane for each feature.
    std::map<LabelId, Raster<float>> samples;
    /// What HMAX's feature used, if the settings left it to imprint prototypes from the image.
    std::shared_ptr<const FilterBank> prototypes;
};

/// The painted ids with those of the model, if there is one; ascending.
std::vector<LabelId> withLabelsOf(const TrainedModel* trained, const std::vector<LabelId>& painted);

/// From one image's strokes. With `like`, the result can be merged with that. Throws Error.
TrainedModel trainModel(Backend& backend, const Image& image, const LabelStore& strokes,
                        const Parameters& parameters, const TrainedModel* like = nullptr);

/// All their samples, thinned evenly where a label has very many. There must be at least one part.
TrainedModel mergeModels(std::span<const TrainedModel* const> parts, const Parameters& parameters);

/// Whether what was learnt with one set of parameters holds for the other.
bool trainAlike(const Parameters& a, const Parameters& b);

/// What a segmentation by a model uses instead of these parameters: position plays no part in it.
Parameters parametersFor(const TrainedModel& trained, Parameters parameters);

} // namespace daub
