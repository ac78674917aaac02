#include "engine/volumes/voxel_model.h"

#include "engine/base/error.h"
#include "engine/base/scramble.h"
#include "engine/compute/formulas/voxel_cue_jobs.h"
#include "engine/cues/classifier/forest.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace daub {
namespace {

/// Of each label.
constexpr std::size_t mostSeeds = 2048;

Examples voxelExamples(VoxelFeatures& features, int level, std::span<const Site> sites, int mostPerLabel) {
    std::vector<Site> chosen;
    std::array<int, labelIdCount> counts{};
    std::ranges::copy_if(sites, std::back_inserter(chosen),
                         [&](const Site& site) { return counts[site.label]++ < mostPerLabel; });
    Examples examples;
    examples.bank = features.at(level, chosen);
    for (const Site& site : chosen) {
        examples.labels.push_back(site.label);
        // Each tree goes without some squares of the image, and each slice has squares of its own.
        examples.pixels.push_back({site.voxel.x, site.voxel.y + 1000 * ((site.voxel.z + site.frame) % 1000)});
    }
    return examples;
}

void addCompletedSlices(Examples& examples, VoxelFeatures& features, SliceCompleter& completer,
                        const LabelStore& strokes, int level) {
    const std::size_t labels = strokes.labels().size();
    const int most = 2 * examplesPerLabel(labels);
    const std::vector<Site> sites =
        labels < 2 ? std::vector<Site>() : completer.complete(strokes, level, most);
    if (!sites.empty()) {
        const Examples completed = voxelExamples(features, level, sites, most);
        const Examples fewer = joinExamples(std::array{&std::as_const(examples)}, most / 4);
        examples = joinVoxelExamples(std::array{&fewer, &completed});
    }
}

/// Strokes do not say how common a label is, so the forest's votes on the survey tell that.
std::vector<float> commonnessBiases(Backend& backend, Trees trees, const Raster<float>& survey, int labels) {
    constexpr float rarest = 0.02F;
    constexpr float greatestBias = 1.2F;
    DeviceRaster<float> shares(backend, survey.size(), labels);
    backend.applyForest(upload(backend, survey).view(), trees, shares.view());
    const Raster<float> votes = download(backend, shares.view());
    std::vector<float> biases(labels);
    for (int label = 0; label < labels; ++label) {
        const float* row = votes.view().row(0, label);
        biases[label] = std::log(
            std::reduce(row, row + votes.size().width) / static_cast<float>(votes.size().width) + rarest);
    }
    const float commonest = std::ranges::max(biases);
    for (float& bias : biases) {
        bias = std::max(bias - commonest, -greatestBias);
    }
    return biases;
}

} // namespace

Examples joinVoxelExamples(std::span<const Examples* const> parts) {
    if (std::ranges::any_of(
            parts, [&](const Examples* part) { return part->bank.count() != parts.front()->bank.count(); })) {
        throw Error("the model was learnt from volumes with other channels, or with voxels of another shape");
    }
    constexpr int mostPerLabel = 2048;
    return joinExamples(parts, mostPerLabel);
}

VoxelLesson lessonFrom(const std::shared_ptr<Backend>& backend, const Volume& volume,
                       const LabelStore& strokes, int level) {
    VoxelFeatures features(*backend, volume);
    SliceCompleter completer(backend, volume);
    Examples examples = voxelExamples(features, level, paintedSites(volume, strokes, level, mostSeeds),
                                      examplesPerLabel(strokes.labels().size()));
    addCompletedSlices(examples, features, completer, strokes, level);
    return {std::move(examples), level};
}

VoxelModel::VoxelModel(Backend& backend, VoxelFeatures& features, SliceCompleter& completer,
                       const VolumeInputs& inputs, int level)
    : mBackend(backend), mLevel(level), mColours(colourCount(*inputs.volume)) {
    const Volume& volume = *inputs.volume;
    std::vector<Site> painted = paintedSites(volume, inputs.strokes, level, mostSeeds);
    Examples examples =
        voxelExamples(features, level, painted, examplesPerLabel(inputs.strokes.labels().size()));
    if (inputs.lesson) {
        examples = joinVoxelExamples(std::array{&std::as_const(examples), &inputs.lesson->examples});
    }
    if (examples.labels.empty()) {
        throw Error("nothing is painted");
    }
    std::ranges::unique_copy(examples.labels, std::back_inserter(mLabels));
    const auto labels = static_cast<int>(mLabels.size());
    std::optional<ObjectScene> scene =
        inputs.lesson || labels < 2
            ? std::nullopt
            : objectSceneOf(volume, level, painted, examples, mLabels, inputs.parameters);
    if (!scene && !inputs.lesson) {
        addCompletedSlices(examples, features, completer, inputs.strokes, level);
    }
    mTrees = upload(backend, Forest(examples).trees);

    const Raster<float> survey =
        inputs.survey ? *inputs.survey : features.at(level, surveySites(volume, level));
    const float* gradients = survey.view().row(0, VoxelBank::gradientPlane);
    mMeanGradient =
        std::reduce(gradients, gradients + survey.size().width) / static_cast<float>(survey.size().width);
    mBiases = uploadRow<float>(backend, scene ? std::vector<float>(labels)
                                              : commonnessBiases(backend, mTrees.view(), survey, labels));
    if (scene) {
        mWhereabouts.emplace(backend, volume, level, std::move(*scene), std::move(painted), mLabels,
                             static_cast<float>(inputs.parameters.density.alpha / DensitySettings().alpha));
    }
}

void VoxelModel::logOdds(const VoxelBank& bank, const Cuboid& cuboid, const FloatVoxels& odds) const {
    const FloatVoxels features = bank.featuresIn(cuboid);
    const Extent extent = cuboid.extent();
    const int together = features.sliceStride == features.rowStride * extent.y ? extent.z : 1;
    for (int z = 0; z < extent.z; z += together) {
        mBackend.applyForest(features.slices(z, together), mTrees.view(), odds.slices(z, together));
    }
    // Beside position, a forest that has seen a few slices would mostly mislead.
    const float gain = mWhereabouts ? 0.1F : 1;
    mBackend.run(VoteOddsJob{stackedPlanes(odds), mBiases.view().data, gain}, stacked(extent), odds.count);
    if (mWhereabouts) {
        mWhereabouts->addTo(odds, cuboid, features.planes(VoxelBank::firstColour, mColours));
    }
}

} // namespace daub
