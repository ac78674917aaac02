#include "engine/cues/classifier/examples_cue.h"

#include <algorithm>

namespace daub {

void ExamplesCue::update(const Inputs& inputs, const Evidence& /*earlier*/) {
    if (mScene.strokes.revisions() != mRevisions || inputs.trained != mTrained) {
        mRevisions = mScene.strokes.revisions();
        mTrained = inputs.trained;
        mExamples.reset();
    }
}

void ExamplesCue::advance() {
    Examples examples = examplesFrom(mScene.backend, mScene.features, mScene.strokes, nullptr);
    if (mTrained) {
        examples = joinExamples(std::array{&std::as_const(examples), &mTrained->lessons.front()->examples},
                                std::numeric_limits<int>::max());
    }
    mExamples = std::make_shared<const Examples>(std::move(examples));
}

DeviceRaster<float> ExamplesCue::embedded(Backend& backend, std::span<const DeviceRaster<float>> grids,
                                          Raster<float> Examples::*features) const {
    DeviceRaster<float> row = embeddingAt(backend, grids, mScene.features.planes.size(), mExamples->pixels);
    if (!mTrained) {
        return row;
    }
    // The model's examples of a label follow the painted ones, and have features of their own.
    const Examples& taught = mTrained->lessons.front()->examples;
    const DeviceRaster<float> own = upload(backend, taught.*features);
    const std::vector<int> bounds = labelBounds(taught);
    for (std::size_t label = 0; label + 1 < bounds.size(); ++label) {
        const int count = bounds[label + 1] - bounds[label];
        const auto end =
            static_cast<int>(std::ranges::upper_bound(mExamples->labels, taught.labels[bounds[label]]) -
                             mExamples->labels.begin());
        copy(backend, own.view().crop({bounds[label], 0, count, 1}),
             row.view().crop({end - count, 0, count, 1}));
    }
    return row;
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
