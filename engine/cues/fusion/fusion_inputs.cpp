#include "engine/cues/fusion/fusion_inputs.h"

#include "engine/compute/formulas/feature_jobs.h"
#include "engine/compute/formulas/mapping_jobs.h"
#include "engine/cues/classifier/classifier.h"
#include "engine/cues/classifier/discriminants_cue.h"
#include "engine/cues/density/densities.h"

#include <algorithm>

namespace daub {
namespace {

/// The chance that two painted pixels lie in different strokes. It is high for a label such as the
/// background.
float scatterOf(std::span<const Stroke> strokes) {
    double sum = 0;
    double squares = 0;
    for (const Stroke& stroke : strokes) {
        sum += static_cast<double>(stroke.size());
        squares += std::pow(stroke.size(), 2);
    }
    return strokes.empty() ? 0 : static_cast<float>(1 - squares / (sum * sum));
}

/// Tiles that span more pixels than the network is used to would make it widen thin things.
float sharpnessOf(Size working, Size tiles) {
    constexpr double usualArea = 650 * 520;
    return static_cast<float>(
        std::min(1.0, usualArea * static_cast<double>(tiles.area()) / static_cast<double>(working.area())));
}

} // namespace

FusionInputs::FusionInputs(const CueScene& scene, bool isFromModel)
    : mScene(scene), mIsFromModel(isFromModel), mIds(scene.find<Densities>()->labels()),
      mZeroRow(scene.backend, {scene.features.planes.size().width, 1}), mZeros{mZeroRow.view().data,
                                                                               scene.features.planes.size(),
                                                                               labels(), 0, 0} {
    scene.backend.zeroBytes(asBytes(mZeroRow.view()));
    const FeatureBank& bank = scene.features.bank;
    const auto lightness = [&](int scale) {
        return bank.planes.view().slice(bank.indexOf({BankPlane::Kind::Gaussian, 0, scale}));
    };
    mOpinions.forest = contestOf(logOddsOf(CueName::Classifier));
    mOpinions.byColour = scene.find<DiscriminantsCue>()->leadsByColour();
    mOpinions.byBank = logOddsOf(CueName::Discriminants);
    mOpinions.byDinov2 = logOddsOf(CueName::Dinov2);
    mOpinions.bySam = logOddsOf(CueName::Sam);
    mOpinions.densities = contestOf(logOddsOf(CueName::Density));
    mOpinions.context = contestOf(logOddsOf(CueName::Context));
    mOpinions.strokeMasks = contestOf(logOddsOf(CueName::StrokeMasks));
    mOpinions.regionMasks = contestOf(logOddsOf(CueName::RegionMasks));
    mOpinions.strokes = scene.strokes.workingOnDevice();
    mOpinions.gradient = scene.features.edges.gradient.view();
    mOpinions.sharp = lightness(0);
    mOpinions.blurred = lightness(3);
    mOpinions.contrast = static_cast<float>(scene.features.edges.meanGradient + 0.003);
    mOpinions.tileSharpness = std::sqrt(sharpnessOf(mZeros.size, tilesFor(mZeros.size)));
    mOpinions.maskSharpness = sharpnessOf(mZeros.size, {1, 1});
}

ConstFloatPlanes FusionInputs::logOddsOf(CueName cue) const {
    const Cue* found = cueNamed(mScene.earlier, cue);
    return found != nullptr ? found->evidence().logOdds : mZeros;
}

Contest FusionInputs::contestOf(ConstFloatPlanes values) {
    return values.data == mZeros.data ? Contest{mZeros, 1, mZeros}
                                      : mRankings.emplace_back(rank(mScene.backend, values)).contest;
}

OpinionsJob FusionInputs::opinionsOf(int label, FloatPlanes target) const {
    OpinionsJob job = mOpinions;
    job.label = label;
    job.id = mIds[label];
    job.target = target;
    return job;
}

void FusionInputs::writeOpinions(int label, FloatPlanes target) const {
    mScene.backend.run(opinionsOf(label, target), target.size);
}

void FusionInputs::writeHalvedOpinions(int label, FloatPlanes target) const {
    mScene.backend.run(HalvedOpinionsJob{opinionsOf(label, target)}, target.size);
}

Raster<float> FusionInputs::labelFacts() const {
    const Classifier& classifier = *mScene.find<Classifier>();
    const std::vector<int> bounds = labelBounds(*mScene.find<ExamplesCue>()->examples());
    Raster<float> facts({labels(), CircumstancesJob::ofLabel});
    for (int label = 0; label < labels(); ++label) {
        const auto centred = [](std::optional<float> miss) { return miss ? 1 - 2 * std::sqrt(*miss) : 0; };
        const std::optional<float> hits = classifier.forest().hits[label];
        facts(label, 0) = centred(hits ? std::optional(1 - *hits) : std::nullopt);
        facts(label, 1) = centred(classifier.forest().falseAlarms[label]);
        facts(label, 2) = squashed(static_cast<float>(bounds[label + 1] - bounds[label]), 100);
        const std::vector<LabelId> sharers = mScene.strokes.standingAs(mIds[label]);
        for (const LabelId sharer : sharers) {
            facts(label, 3) +=
                scatterOf(mScene.strokes.strokesOf(sharer)) / static_cast<float>(sharers.size());
        }
    }
    return facts;
}

void FusionInputs::writeCircumstances(const Channels& target) const {
    constexpr int cell = CircumstancesJob::cell;
    Backend& backend = mScene.backend;
    Densities& densities = *mScene.find<Densities>();
    const Size size = target.planes.size;
    const std::vector<LabelId> painted = mScene.strokes.labels();
    DeviceRaster<float> distances(backend, size, labels());
    for (int label = 0; label < labels(); ++label) {
        constexpr float farAway = 1e5F;
        const FloatPlanes plane = distances.view().slice(label);
        if (std::ranges::binary_search(painted, mIds[label])) {
            backend.run(BoxAverageJob{densities.distanceTo(mIds[label]), cell, plane}, size);
        } else {
            backend.run(LinearJob{mZeros, 0, 0, farAway, plane}, size);
        }
    }
    DeviceRaster<float> bestDensity(backend, size);
    backend.run(BoxAverageJob{mOpinions.densities.top, cell, bestDensity.view()}, size);
    const auto has = [&](CueName cue) { return cueNamed(mScene.earlier, cue) != nullptr ? 1.0F : 0.0F; };
    backend.run(CircumstancesJob{rank(backend, distances.view(), -1).contest,
                                 bestDensity.view(),
                                 densities.logOfWidths(),
                                 static_cast<float>(mScene.features.planes.count()),
                                 std::sqrt(static_cast<float>(mZeros.size.area())),
                                 {has(CueName::Dinov2), has(CueName::Sam), mIsFromModel ? 1.0F : 0.0F,
                                  2 / static_cast<float>(labels())},
                                 upload(backend, labelFacts()).view(),
                                 target},
                size, labels());
}

} // namespace daub
