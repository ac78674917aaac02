#pragma once

#include "engine/cues/classifier/examples.h"
#include "engine/cues/cue.h"

namespace daub {

/// Chooses the examples that the classifiers learn from. It has no evidence of its own.
class ExamplesCue : public Cue {
public:
    explicit ExamplesCue(const CueScene& scene) : mScene(scene) {}

    void update(const Inputs& inputs, const Evidence& earlier) override;
    void advance() override;
    bool done() const override { return mExamples != nullptr; }
    Evidence evidence() const override { return {}; }

    /// The strokes' and the model's, with the bank's features. Another object whenever they change.
    const std::shared_ptr<const Examples>& examples() const { return mExamples; }
    /// An encoder's features of the same examples, on the back end that has its grids.
    DeviceRaster<float> embedded(Backend& backend, std::span<const DeviceRaster<float>> grids,
                                 Raster<float> Examples::*features) const;

private:
    CueScene mScene;
    StrokeGrid::Revisions mRevisions{};
    std::shared_ptr<const TrainedModel> mTrained;
    std::shared_ptr<const Examples> mExamples;
};

/// A cue that learns afresh whenever the examples change.
class LearningCue : public Cue {
public:
    explicit LearningCue(const CueScene& given) : scene(given) {}

    void update(const Inputs& /*inputs*/, const Evidence& /*earlier*/) override {}
    void advance() final {
        learn(*source().examples());
        mLearntFrom = source().examples();
    }
    bool done() const final { return mLearntFrom == source().examples(); }

protected:
    virtual void learn(const Examples& examples) = 0;
    const ExamplesCue& source() const { return *scene.find<ExamplesCue>(); }
    void forget() { mLearntFrom.reset(); }

    const CueScene scene;

private:
    std::shared_ptr<const Examples> mLearntFrom;
};

} // namespace daub
