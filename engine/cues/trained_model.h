// What labels look like, learnt from strokes on some images for use on others.
#pragma once

#include "engine/cues/classifier/examples.h"
#include "engine/cues/matching/survey.h"
#include "engine/data/image.h"
#include "engine/data/label_store.h"
#include "engine/filters/hmax/filter_bank.h"
#include "engine/parameters/parameters.h"

#include <map>
#include <optional>

namespace daub {

/// What the classifier learns from one painted image.
struct Lesson {
    std::map<LabelId, Raster<float>> samples; ///< As in TrainedModel.
    Examples examples;
    Survey survey;
};

/// It holds only with the feature settings that it was learnt with.
struct TrainedModel {
    ImageForm form;
    /// For each label, one row with a column for each sample and a plane for each feature.
    std::map<LabelId, Raster<float>> samples;
    /// What HMAX's feature used, if the settings left it to imprint prototypes from the image.
    std::shared_ptr<const FilterBank> prototypes;
    /// Only for the classifier. They are kept apart, since each image has an exposure of its own.
    std::vector<std::shared_ptr<const Lesson>> lessons = {};
    std::optional<int> cell = {}; ///< The working cell that `auto-detail` chose for its images.
};

/// The painted ids with those of the model, if there is one; ascending.
std::vector<LabelId> withLabelsOf(const TrainedModel* trained, const std::vector<LabelId>& painted);

/// From one image's strokes. With `like`, the result can be merged with that. Throws Error.
TrainedModel trainModel(Backend& backend, const Image& image, const LabelStore& strokes,
                        const Parameters& parameters, const TrainedModel* like = nullptr,
                        const Embeddings* embeddings = nullptr);

/// All their samples, thinned evenly where a label has very many. There must be at least one part.
TrainedModel mergeModels(std::span<const TrainedModel* const> parts, const Parameters& parameters);

/// The image as that model takes it. Throws Error if they do not go together.
Image imageFor(const TrainedModel& trained, const Image& image);

/// Whether what was learnt with one set of parameters holds for the other.
bool trainAlike(const Parameters& a, const Parameters& b);

/// What a segmentation by a model uses instead of these parameters: position plays no part in it.
Parameters parametersFor(const TrainedModel& trained, Parameters parameters);

} // namespace daub
