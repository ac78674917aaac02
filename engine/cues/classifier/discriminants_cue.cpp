#include "engine/cues/classifier/discriminants_cue.h"

#include "engine/cues/classifier/discriminant.h"

namespace daub {

void DiscriminantsCue::learn(const Examples& examples) {
    const ConstFloatPlanes bank = scene.features.bank.planes.view();
    const DeviceRaster<float> onDevice = upload(scene.backend, examples.bank);
    const auto leadsBy = [&](int features, float ridge) {
        return Discriminant(scene.backend, onDevice.view().slice(0, features), labelBounds(examples), ridge)
            .leads(std::array{bank.slice(0, features)}, bank.size);
    };
    mByColour = leadsBy(scene.features.colourCount, 0.05F);
    mByBank = leadsBy(bank.count, 0.3F);
}

CueKind discriminantsCue() {
    return {.name = CueName::Discriminants,
            .follows = {CueName::Examples},
            .lane = Lane::Examples,
            .reads = {},
            .prepare = makeCue<DiscriminantsCue>,
            .floatsNeeded =
                [](const Parameters& parameters, Size working, int, int, int labels) {
                    return parameters.features.classifier ? 3 * paddedArea(working) * labels : 0;
                },
            .applies = weighsCues};
}

} // namespace daub
