#include "engine/cues/classifier/classifier.h"

#include "engine/compute/formulas/mapping_jobs.h"
#include "engine/cues/classifier/discriminant.h"

namespace daub {

void Classifier::update(const Inputs& inputs, const Evidence& /*earlier*/) {
    if (mScene.strokes.revisions() != mRevisions || inputs.trained != mTrained ||
        inputs.embeddings != mEmbeddings) {
        mRevisions = mScene.strokes.revisions();
        mTrained = inputs.trained;
        mEmbeddings = inputs.embeddings;
        mNext = Step::Learn;
    }
}

void Classifier::learn() {
    Examples examples = examplesFrom(mScene.backend, mScene.features, mScene.strokes, mEmbeddings.get());
    if (mTrained) {
        examples = joinExamples(std::array{&std::as_const(examples), &mTrained->lessons.front()->examples},
                                std::numeric_limits<int>::max());
    }
    mExamples = std::make_shared<const Examples>(std::move(examples));
    mForest = std::make_unique<Forest>(*mExamples);
}

void Classifier::advance() {
    Backend& backend = mScene.backend;
    const ConstFloatPlanes bank = mScene.features.bank.planes.view();
    if (mNext == Step::Learn) {
        learn();
        mNext = Step::Vote;
    } else if (mNext == Step::Vote) {
        constexpr float leastShare = 0.02F;
        mLogVotes.reshape(backend, bank.size, static_cast<int>(mForest->hits.size()));
        backend.applyForest(bank, upload(backend, mForest->trees).view(), mLogVotes.view());
        backend.run(LogarithmJob{mLogVotes.view(), 1, leastShare}, bank.size, mLogVotes.count());
        mNext = Step::Discriminate;
    } else {
        const auto leadsBy = [&](int features, float ridge) {
            return Discriminant(backend, mExamples->bank.view().slice(0, features), labelBounds(*mExamples),
                                ridge)
                .leads(std::array{bank.slice(0, features)}, bank.size);
        };
        mByColour = leadsBy(mScene.features.colourCount, 0.05F);
        mByBank = leadsBy(bank.count, 0.3F);
        mNext = Step::Done;
    }
}

CueKind classifierCue() {
    return {.name = CueName::Classifier,
            .reads = {onInput<&Inputs::trained>, onInput<&Inputs::embeddings>},
            .prepare = makeCue<Classifier>,
            .floatsNeeded =
                [](const Parameters& parameters, Size working, int, int, int labels) {
                    return parameters.features.classifier ? 4 * paddedArea(working) * labels : 0;
                },
            .applies = weighsCues};
}

} // namespace daub
