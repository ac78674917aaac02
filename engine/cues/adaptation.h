#pragma once

#include "engine/cues/inputs.h"

namespace daub {

/// A model as it applies to one image.
struct Adaptation {
    /// With one lesson, made of all, as if they had been taken with this image's exposure.
    std::shared_ptr<const TrainedModel> model;
    std::optional<double> strangeness = {}; ///< As `strangenessOf` has it.
};

/// From this on, an image counts as doubtful.
constexpr double doubtfulStrangeness = 0.25;

/// The inputs must have a model with lessons, and the features must be their image's.
Adaptation adaptModel(Backend& backend, const Features& features, const Inputs& inputs);

/// The parameters that the pipeline runs with: those for the model, and with the detail chosen.
Parameters effectiveParameters(const Inputs& inputs);

} // namespace daub
