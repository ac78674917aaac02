#include "engine/stages/stage.h"

#include "engine/base/check.h"
#include "engine/compute/device.h"

namespace daub {

bool StageGraph::setInputs(const Inputs& inputs) {
    bool changed = false;
    for (Stage* stage : mStages) {
        if (std::ranges::any_of(stage->declaration().reads,
                                [&](Dependency differs) { return differs(mInputs, inputs); })) {
            rewind(*stage, Stage::State::Outdated);
            changed = true;
        }
    }
    mInputs = inputs;
    mLabelCount = static_cast<int>(inputs.labels().size());
    return changed;
}

void StageGraph::rewind(Stage& stage, Stage::State state) {
    stage.mState = std::min(stage.mState, state);
    for (Stage* later : mStages) {
        if (std::ranges::count(later->declaration().follows, &stage) > 0) {
            rewind(*later, Stage::State::Outdated);
        }
    }
}

Stage* StageGraph::next() const {
    const auto found = std::ranges::find_if(mStages, [&](const Stage* stage) {
        const Stage::Declaration& declared = stage->declaration();
        return !stage->isDone() && std::ranges::all_of(declared.follows, &Stage::isDone) &&
               (mLabelCount > 0 || !declared.needsLabels);
    });
    return found == mStages.end() ? nullptr : *found;
}

void StageGraph::step(Stage& stage, int iterationLimit) {
    DAUB_CHECK(iterationLimit, >, 0);
    mDevice.beginRange(stage.declaration().name);
    const std::unique_ptr<Device, void (*)(Device*)> range(&mDevice,
                                                           [](Device* device) { device->endRange(); });
    const bool done = stage.mState == Stage::State::Outdated ? stage.start(mInputs)
                                                             : stage.advance(mInputs, iterationLimit);
    stage.mState = done ? Stage::State::Done : Stage::State::Running;
}

void StageGraph::releaseAll() {
    std::for_each(mStages.rbegin(), mStages.rend(), [](Stage* stage) { stage->release(); });
}

} // namespace daub
