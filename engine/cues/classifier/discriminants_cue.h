#pragma once

#include "engine/cues/classifier/examples_cue.h"

namespace daub {

/// A discriminant on the filter bank, and one on its colours alone.
class DiscriminantsCue : public LearningCue {
public:
    using LearningCue::LearningCue;

    Evidence evidence() const override { return {mByBank.view()}; }
    ConstFloatPlanes leadsByColour() const { return mByColour.view(); }

private:
    void learn(const Examples& examples) override;

    DeviceRaster<float> mByColour;
    DeviceRaster<float> mByBank;
};

} // namespace daub
