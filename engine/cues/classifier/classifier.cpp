#include "engine/cues/classifier/classifier.h"

#include "engine/compute/formulas/mapping_jobs.h"

namespace daub {

void Classifier::learn(const Examples& examples) {
    constexpr float leastShare = 0.02F;
    Backend& backend = scene.backend;
    const ConstFloatPlanes bank = scene.features.bank.planes.view();
    mForest = std::make_unique<Forest>(examples);
    mLogVotes.reshape(backend, bank.size, static_cast<int>(mForest->hits.size()));
    backend.applyForest(bank, upload(backend, mForest->trees).view(), mLogVotes.view());
    backend.run(LogarithmJob{mLogVotes.view(), 1, leastShare}, bank.size, mLogVotes.count());
}

CueKind classifierCue() {
    return {.name = CueName::Classifier,
            .follows = {CueName::Examples},
            .lane = Lane::Forest,
            .reads = {},
            .prepare = makeCue<Classifier>,
            .floatsNeeded =
                [](const Parameters& parameters, Size working, int, int, int labels) {
                    return parameters.features.classifier ? paddedArea(working) * labels : 0;
                },
            .applies = weighsCues};
}

} // namespace daub
