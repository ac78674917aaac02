#include "engine/cues/trained_model.h"

#include "engine/cues/density/label_samples.h"
#include "engine/cues/stroke_grid.h"
#include "engine/filters/filter_features.h"
#include "engine/filters/filter_input.h"
#include "engine/filters/hmax/imprinting.h"

#include <set>

namespace daub {
namespace {

/// Several images show more of a label than one does, so together they may have more samples.
constexpr int imagesWorthOfSamples = 4;

bool imprintsByItself(const HmaxSettings& settings) {
    return settings.asFeature && settings.layer >= HmaxLayer::S2 && !settings.prototypes;
}

Parameters learningParameters(const Parameters& parameters) {
    Parameters learning;
    learning.features = parameters.features;
    learning.features.filters = inUse(parameters.features.filters);
    learning.density.samples = parameters.density.samples;
    learning.encoders = parameters.encodersInUse();
    return learning;
}

} // namespace

std::vector<LabelId> withLabelsOf(const TrainedModel* trained, const std::vector<LabelId>& painted) {
    std::set<LabelId> ids(painted.begin(), painted.end());
    if (trained != nullptr) {
        for (const auto& [id, samples] : trained->samples) {
            ids.insert(id);
        }
    }
    return {ids.begin(), ids.end()};
}

TrainedModel trainModel(Backend& backend, const Image& image, const LabelStore& strokes,
                        const Parameters& parameters, const TrainedModel* like,
                        const Embeddings* embeddings) {
    const Image formed = like != nullptr ? imageFor(*like, image) : image;
    TrainedModel learnt{formed.form(), {}, like != nullptr ? like->prototypes : nullptr};
    if (const auto& settings = parameters.features.filters.of<HmaxSettings>();
        like == nullptr && imprintsByItself(settings)) {
        Hmax hmax(backend, toGrey(backend, filterInput(backend, formed, Contrast::StretchedIfOdd)).view(),
                  settings);
        learnt.prototypes = prototypesFor(hmax, settings);
    }
    const Parameters learning = parametersFor(learnt, learningParameters(parameters));
    const int cell = workingCell(formed.size(), learning.features.detail);
    const Features features = FeatureSource(backend, formed).features(learning.features, cell);
    StrokeGrid grid(backend, formed.size(), cell);
    grid.update(strokes);
    for (const LabelId label : grid.labels()) {
        learnt.samples[label] = sampleLabel(backend, features, grid, label, learning.density).features;
    }
    if (parameters.features.classifier) {
        learnt.lessons = {std::make_shared<const Lesson>(
            Lesson{learnt.samples, examplesFrom(backend, features, grid, embeddings),
                   surveyOf(backend, features, formed.form())})};
    }
    return learnt;
}

TrainedModel mergeModels(std::span<const TrainedModel* const> parts, const Parameters& parameters) {
    std::map<LabelId, std::vector<const Raster<float>*>> byLabel;
    for (const TrainedModel* part : parts) {
        for (const auto& [label, samples] : part->samples) {
            byLabel[label].push_back(&samples);
        }
    }
    TrainedModel merged{parts.front()->form, {}, parts.front()->prototypes};
    for (const auto& [label, rows] : byLabel) {
        merged.samples[label] = joinSamples(rows, imagesWorthOfSamples * parameters.density.samples);
    }
    for (const TrainedModel* part : parts) {
        merged.lessons.insert(merged.lessons.end(), part->lessons.begin(), part->lessons.end());
    }
    return merged;
}

Image imageFor(const TrainedModel& trained, const Image& image) {
    Image formed = image.inForm(trained.form);
    // Lessons are matched to the image instead, and on its own scale no value is cut off.
    const bool keepsScale = !trained.lessons.empty() && formed.colourModel() == ColourModel::Channels &&
                            image.colourModel() == ColourModel::Channels &&
                            formed.channels() == image.channels();
    return keepsScale ? image : formed;
}

bool trainAlike(const Parameters& a, const Parameters& b) {
    return learningParameters(a) == learningParameters(b);
}

Parameters parametersFor(const TrainedModel& trained, Parameters parameters) {
    parameters.density.alpha = 0;
    if (auto& hmax = parameters.features.filters.of<HmaxSettings>(); imprintsByItself(hmax)) {
        hmax.prototypes = trained.prototypes;
    }
    return parameters;
}

} // namespace daub
