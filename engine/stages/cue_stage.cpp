#include "engine/stages/cue_stage.h"

#include "engine/base/parallel.h"

#include <chrono>
#include <exception>
#include <mutex>

namespace daub {
namespace {

std::vector<Dependency> readByAnyCue() {
    std::vector<Dependency> all;
    for (const CueKind& kind : cueKinds()) {
        all.insert(all.end(), kind.reads.begin(), kind.reads.end());
    }
    return all;
}

} // namespace

/// A short time for which the lanes work. No thread or kernel outlasts it, so the next edit cannot disturb
/// them.
struct CueStage::Spell {
    std::chrono::steady_clock::time_point end =
        std::chrono::steady_clock::now() + std::chrono::milliseconds(20);
    std::vector<bool> isTaken = std::vector<bool>(cueKinds().size());
    std::exception_ptr failure;
    std::mutex mutex; ///< Guards the cues' states too.
};

CueStage::CueStage(const FeatureStage& grid, const StrokeStage& painted, bool isPreview)
    : Stage({"Cues", Phase::Density, {&grid, &painted}, readByAnyCue()}), mGrid(grid), mPainted(painted),
      mIsPreview(isPreview) {}

bool CueStage::start(const Inputs& inputs) {
    mInputs = inputs;
    mInputs.trained = mGrid.adaptation.model ? mGrid.adaptation.model : inputs.trained;
    evidence = {};
    mCues.resize(cueKinds().size());
    mCueStates.clear();
    for (std::size_t index = 0; index < mCues.size(); ++index) {
        const CueKind& kind = cueKinds()[index];
        std::unique_ptr<Cue>& cue = mCues[index];
        if (!kind.applies(mInputs, mGrid.features, static_cast<int>(mPainted.labels.size()))) {
            cue.reset();
        } else if (!cue) {
            cue = kind.prepare({backendOf(index), mGrid.features, *mPainted.strokes,
                                std::span(mCues).first(index), mIsPreview});
        }
        mCueStates.push_back(cue ? State::Outdated : State::Done);
    }
    return false;
}

bool CueStage::advance(const Inputs& /*inputs*/, int /*iterationLimit*/) {
    std::vector<std::size_t> left;
    for (std::size_t cue = 0; cue < mCues.size(); ++cue) {
        if (mCueStates[cue] != State::Done) {
            left.push_back(cue);
        }
    }
    if (left.empty()) {
        const auto last =
            std::find_if(mCues.rbegin(), mCues.rend(), [](const auto& cue) { return cue != nullptr; });
        evidence = (*last)->evidence();
        return true;
    }
    if (std::ranges::all_of(left, [&](std::size_t cue) { return &backendOf(cue) == &mGrid.backend; })) {
        mCueStates[left.front()] = step(left.front(), mCueStates[left.front()]);
        return false;
    }
    mGrid.backend.finish();
    Spell spell;
    runReady(spell);
    if (spell.failure) {
        std::rethrow_exception(spell.failure);
    }
    return false;
}

void CueStage::release() {
    mCues.clear();
    mInputs = {};
}

Backend& CueStage::backendOf(std::size_t cue) const {
    return mGrid.backend.lane(static_cast<int>(cueKinds()[cue].lane));
}

Stage::State CueStage::step(std::size_t index, State cueState) {
    Cue& cue = *mCues[index];
    if (cueState == State::Outdated) {
        Evidence earlier;
        for (const CueName name : cueKinds()[index].follows) {
            if (const Cue* followed = cueNamed(mCues, name)) {
                earlier = followed->evidence();
            }
        }
        cue.update(mInputs, earlier);
    }
    if (!cue.done()) {
        cue.advance();
    }
    return cue.done() ? State::Done : State::Running;
}

void CueStage::runReady(Spell& spell) {
    std::vector<std::size_t> ready;
    std::unique_lock lock(spell.mutex);
    const auto isDone = [&](CueName name) { return mCueStates[indexOf(name)] == State::Done; };
    // The last cue is left to `advance`, so that the host need not wait for its kernels.
    for (std::size_t cue = 0; cue + 1 < mCues.size() && !spell.failure; ++cue) {
        if (!spell.isTaken[cue] && mCueStates[cue] != State::Done &&
            std::ranges::all_of(cueKinds()[cue].follows, isDone)) {
            spell.isTaken[cue] = true;
            ready.push_back(cue);
        }
    }
    lock.unlock();
    forEachIndex(static_cast<int>(ready.size()), [&](int index) {
        runInLane(ready[index], spell);
        runReady(spell);
    });
}

void CueStage::runInLane(std::size_t cue, Spell& spell) {
    // A throw from one loop would silently cut short the loops of the other lanes.
    const auto attempt = [&](const std::function<void()>& action) {
        try {
            isolated(action);
        } catch (...) {
            const std::scoped_lock lock(spell.mutex);
            spell.failure = spell.failure ? spell.failure : std::current_exception();
        }
    };
    State cueState = mCueStates[cue];
    attempt([&] {
        do {
            cueState = step(cue, cueState);
        } while (cueState != State::Done && std::chrono::steady_clock::now() < spell.end);
    });
    attempt([&] { backendOf(cue).finish(); });
    const std::scoped_lock lock(spell.mutex);
    mCueStates[cue] = cueState;
}

} // namespace daub
