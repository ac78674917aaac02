#pragma once

#include "engine/cues/inputs.h"
#include "engine/cues/matching/comparison.h"
#include "engine/cues/resolution.h"

namespace daub {

/// A model as it applies to one image.
struct Adaptation {
    /// With one lesson, made of all, as if they had been taken with this image's exposure.
    std::shared_ptr<const TrainedModel> model;
    std::optional<double> strangeness = {}; ///< As in Comparison.
};

/// The inputs must have a model with lessons, and the features must be their image's. Those are given even
/// light.
Adaptation adaptModel(Backend& backend, Features& features, const Inputs& inputs);

/// The parameters that the pipeline runs with: those for the model, and with the detail chosen.
Parameters effectiveParameters(const Inputs& inputs);
/// The same, and quicker after an edit if the image's gauge is kept.
Parameters effectiveParameters(const Inputs& inputs, DetailGauge& gauge);

} // namespace daub
