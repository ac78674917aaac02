#pragma once

#include "engine/cues/classifier/forest.h"
#include "engine/cues/cue.h"

namespace daub {

/// A forest and two discriminants on the filter bank, trained on the strokes and on the model's examples.
class Classifier : public Cue {
public:
    explicit Classifier(const CueScene& scene) : mScene(scene) {}

    void update(const Inputs& inputs, const Evidence& earlier) override;
    void advance() override;
    bool done() const override { return mNext == Step::Done; }
    /// From the forest's votes.
    Evidence evidence() const override { return {mLogVotes.view()}; }

    /// Another object whenever they change.
    const std::shared_ptr<const Examples>& examples() const { return mExamples; }
    const Forest& forest() const { return *mForest; }
    ConstFloatPlanes leadsByColour() const { return mByColour.view(); }
    ConstFloatPlanes leadsByBank() const { return mByBank.view(); }

private:
    enum class Step { Learn, Vote, Discriminate, Done };

    void learn();

    CueScene mScene;
    Step mNext = Step::Learn;
    StrokeGrid::Revisions mRevisions{};
    std::shared_ptr<const TrainedModel> mTrained;
    std::shared_ptr<const Embeddings> mEmbeddings;
    std::shared_ptr<const Examples> mExamples;
    std::unique_ptr<Forest> mForest;
    DeviceRaster<float> mLogVotes;
    DeviceRaster<float> mByColour;
    DeviceRaster<float> mByBank;
};

} // namespace daub
