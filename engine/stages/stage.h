#pragma once

#include "engine/cues/inputs.h"
#include "engine/stages/progress.h"

namespace daub {

/// One link of the chain from an image to its labels. It says what it depends on, and works in short steps.
class Stage {
public:
    struct Declaration {
        const char* name;
        Phase phase;
        std::vector<const Stage*> follows = {}; ///< The stages whose results it uses.
        std::vector<Dependency> reads = {};
        bool needsLabels = false;
    };
    enum class State { Outdated, Running, Done };

    explicit Stage(Declaration declared) : mDeclaration(std::move(declared)) {}
    virtual ~Stage() = default;

    const Declaration& declaration() const { return mDeclaration; }
    State state() const { return mState; }
    bool isDone() const { return mState == State::Done; }

private:
    friend class StageGraph;

    /// Takes up the inputs, with the stages that it follows done. This and `advance` return whether it is
    /// done.
    virtual bool start(const Inputs& inputs) = 0;
    virtual bool advance(const Inputs& /*inputs*/, int /*iterationLimit*/) { return true; }
    /// Frees all that belongs to the working grid.
    virtual void release() {}

    Declaration mDeclaration;
    State mState = State::Outdated;
};

/// Works out from the stages' declarations what an edit outdates, and what to do next.
class StageGraph {
public:
    /// Each stage comes after those that it follows. They and the device must outlive this object.
    StageGraph(Device& device, std::vector<Stage*> stages) : mDevice(device), mStages(std::move(stages)) {}

    const Inputs& inputs() const { return mInputs; }
    int labelCount() const { return mLabelCount; }
    /// Returns whether anything that a stage reads has changed.
    bool setInputs(const Inputs& inputs);
    /// Takes a stage back to that state, if it is further on, and outdates all that follow it.
    void rewind(Stage& stage, Stage::State state);

    /// The first that has work and can do it; null if there is none.
    Stage* next() const;
    void step(Stage& stage, int iterationLimit);
    void releaseAll();

private:
    Device& mDevice;
    std::vector<Stage*> mStages;
    Inputs mInputs;
    int mLabelCount = 0;
};

} // namespace daub
