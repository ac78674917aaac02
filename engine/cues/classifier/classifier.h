#pragma once

#include "engine/cues/classifier/examples_cue.h"
#include "engine/cues/classifier/forest.h"

namespace daub {

/// A forest on the filter bank.
class Classifier : public LearningCue {
public:
    using LearningCue::LearningCue;

    /// From its votes.
    Evidence evidence() const override { return {mLogVotes.view()}; }
    const Forest& forest() const { return *mForest; }

private:
    void learn(const Examples& examples) override;

    std::unique_ptr<Forest> mForest;
    DeviceRaster<float> mLogVotes;
};

} // namespace daub
