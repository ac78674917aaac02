#include "engine/appearance.h"

#include "engine/filters/filter_features.h"
#include "engine/filters/filter_input.h"
#include "engine/filters/imprinting.h"
#include "engine/label_samples.h"
#include "engine/stroke_grid.h"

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
    return learning;
}

} // namespace

std::vector<LabelId> withLabelsOf(const Appearance* appearance, const std::vector<LabelId>& painted) {
    std::set<LabelId> ids(painted.begin(), painted.end());
    if (appearance != nullptr) {
        for (const auto& [id, samples] : appearance->samples) {
            ids.insert(id);
        }
    }
    return {ids.begin(), ids.end()};
}

Appearance learnAppearance(Backend& backend, const Image& image, const Scribbles& strokes,
                           const Parameters& parameters, const Appearance* like) {
    const Image formed = like != nullptr ? image.inForm(like->form) : image;
    Appearance learnt{formed.form(), {}, like != nullptr ? like->prototypes : nullptr};
    if (const HmaxSettings& settings = parameters.features.filters.hmax;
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
        learnt.samples[label] =
            sampleLabel(backend, features, grid.working(), label, learning.density).features;
    }
    return learnt;
}

Appearance mergeAppearances(std::span<const Appearance* const> parts, const Parameters& parameters) {
    std::map<LabelId, std::vector<const Raster<float>*>> byLabel;
    for (const Appearance* part : parts) {
        for (const auto& [label, samples] : part->samples) {
            byLabel[label].push_back(&samples);
        }
    }
    Appearance merged{parts.front()->form, {}, parts.front()->prototypes};
    for (const auto& [label, rows] : byLabel) {
        merged.samples[label] = joinSamples(rows, imagesWorthOfSamples * parameters.density.samples);
    }
    return merged;
}

bool learnAlike(const Parameters& a, const Parameters& b) {
    return learningParameters(a) == learningParameters(b);
}

Parameters parametersFor(const Appearance& appearance, Parameters parameters) {
    parameters.density.alpha = 0;
    if (HmaxSettings& hmax = parameters.features.filters.hmax; imprintsByItself(hmax)) {
        hmax.prototypes = appearance.prototypes;
    }
    return parameters;
}

} // namespace daub
