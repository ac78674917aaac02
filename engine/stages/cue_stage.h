#pragma once

#include "engine/cues/cue.h"
#include "engine/stages/grid_stages.h"

namespace daub {

/// Runs each cue that applies: in turn, or side by side if the back end has lanes.
class CueStage : public Stage {
public:
    CueStage(const FeatureStage& grid, const StrokeStage& painted, bool isPreview);

    Evidence evidence;

    /// In the order of `cueKinds`; null where one does not apply.
    std::span<const std::unique_ptr<Cue>> all() const { return mCues; }

private:
    struct Spell;

    bool start(const Inputs& inputs) override;
    bool advance(const Inputs& inputs, int iterationLimit) override;
    void release() override;

    Backend& backendOf(std::size_t cue) const;
    /// Does a little of its work.
    State step(std::size_t index, State cueState);
    /// Runs those that can start, and then each that they leave free to.
    void runReady(Spell& spell);
    void runInLane(std::size_t cue, Spell& spell);

    const FeatureStage& mGrid;
    const StrokeStage& mPainted;
    bool mIsPreview;
    Inputs mInputs; ///< With the model as it is adapted to the image.
    std::vector<std::unique_ptr<Cue>> mCues;
    std::vector<State> mCueStates;
};

} // namespace daub
