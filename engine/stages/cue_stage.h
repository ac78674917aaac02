#pragma once

#include "engine/cues/cue.h"
#include "engine/stages/grid_stages.h"

namespace daub {

/// Runs each cue that applies, in turn.
class CueStage : public Stage {
public:
    CueStage(const FeatureStage& grid, const StrokeStage& painted, bool isPreview)
        : Stage({"Cues", Phase::Density, {&grid, &painted}, readByAnyCue()}), mGrid(grid), mPainted(painted),
          mIsPreview(isPreview) {}

    Evidence evidence;

    /// In the order of `cueKinds`; null where one does not apply.
    std::span<const std::unique_ptr<Cue>> all() const { return mCues; }

private:
    static std::vector<Dependency> readByAnyCue() {
        std::vector<Dependency> all;
        for (const CueKind& kind : cueKinds()) {
            all.insert(all.end(), kind.reads.begin(), kind.reads.end());
        }
        return all;
    }

    bool start(const Inputs& inputs) override {
        mCues.resize(cueKinds().size());
        evidence = {};
        return moveTo(0, inputs);
    }
    bool advance(const Inputs& inputs, int /*iterationLimit*/) override {
        Cue& cue = *mCues[mCurrent];
        if (!cue.done()) {
            cue.advance();
            return false;
        }
        evidence = cue.evidence();
        return moveTo(mCurrent + 1, inputs);
    }
    void release() override { mCues.clear(); }

    /// Updates the first cue from there on that applies. Returns true if there is none.
    bool moveTo(std::size_t first, Inputs inputs) {
        inputs.trained = mGrid.adaptation.model ? mGrid.adaptation.model : inputs.trained;
        for (mCurrent = first; mCurrent < mCues.size(); ++mCurrent) {
            const CueKind& kind = cueKinds()[mCurrent];
            std::unique_ptr<Cue>& cue = mCues[mCurrent];
            if (!kind.applies(inputs, mGrid.features, static_cast<int>(mPainted.labels.size()))) {
                cue.reset();
                continue;
            }
            if (!cue) {
                cue = kind.prepare({mGrid.backend, mGrid.features, *mPainted.strokes,
                                    std::span(mCues).first(mCurrent), mIsPreview});
            }
            cue->update(inputs, evidence);
            return false;
        }
        return true;
    }

    const FeatureStage& mGrid;
    const StrokeStage& mPainted;
    bool mIsPreview;
    std::vector<std::unique_ptr<Cue>> mCues;
    std::size_t mCurrent = 0;
};

} // namespace daub
