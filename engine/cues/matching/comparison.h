#pragma once

#include "engine/cues/matching/lighting.h"
#include "engine/cues/trained_model.h"

namespace daub {

/// From this strangeness on, an image counts as doubtful.
constexpr double doubtfulStrangeness = 0.15;

/// How an image differs from those that a model was learnt from.
struct Comparison {
    /// The model must have lessons, and outlive this object.
    Comparison(const TrainedModel& trained, Survey image);

    std::vector<const Lesson*> lessons;  ///< Those that are most like the image, with every label among them.
    std::optional<ShadingSurface> light; ///< Only if it is clearly uneven.
    std::vector<Exposure> exposures;     ///< From each lesson to the image in even light.
    double strangeness = 0;              ///< From 0 to 1: how much of the image then resembles none of them.
};

} // namespace daub
