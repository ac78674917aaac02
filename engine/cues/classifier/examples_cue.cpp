#include "engine/cues/classifier/examples_cue.h"

namespace daub {

void ExamplesCue::update(const Inputs& inputs, const Evidence& /*earlier*/) {
    if (mScene.strokes.revisions() != mRevisions || inputs.trained != mTrained) {
        mRevisions = mScene.strokes.revisions();
        mTrained = inputs.trained;
        mExamples.reset();
    }
}

void ExamplesCue::advance() {
    Examples painted = examplesFrom(mScene.backend, mScene.features, mScene.strokes, nullptr);
    mPainted.labels = painted.labels;
    mPainted.pixels = painted.pixels;
    mExamples = std::make_shared<const Examples>(withModel(std::move(painted)));
}

Raster<float> ExamplesCue::embedded(const Embedding& embedding, Raster<float> Examples::*features) const {
    Examples painted = mPainted;
    painted.*features = embeddingAt(embedding, mScene.features.planes.size(), painted.pixels);
    return withModel(std::move(painted)).*features;
}

Examples ExamplesCue::withModel(Examples painted) const {
    if (!mTrained) {
        return painted;
    }
    return joinExamples(std::array{&std::as_const(painted), &mTrained->lessons.front()->examples},
                        std::numeric_limits<int>::max());
}

CueKind examplesCue() {
    return {.name = CueName::Examples,
            .lane = Lane::Examples,
            .reads = {onInput<&Inputs::trained>},
            .prepare = makeCue<ExamplesCue>,
            .floatsNeeded = [](const Parameters&, Size, int, int, int) -> std::size_t { return 0; },
            .applies = weighsCues};
}

} // namespace daub
