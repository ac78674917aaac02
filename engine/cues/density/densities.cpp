#include "engine/cues/density/densities.h"

#include <algorithm>

namespace daub {
namespace {

// Pixel-sample pairs between chances to cancel: some milliseconds of work.
constexpr std::size_t pairsPerCpuStep = std::size_t{1} << 26;
constexpr std::size_t pairsPerGpuStep = std::size_t{1} << 32;

LabelBandwidths ownBandwidths(const std::map<LabelId, LabelBandwidths>& perLabel, LabelId label) {
    const auto found = perLabel.find(label);
    return found == perLabel.end() ? LabelBandwidths{} : found->second;
}

bool samplesAlike(const DensitySettings& a, const DensitySettings& b) {
    return a.samples == b.samples && a.exact == b.exact && a.spatialKernel == b.spatialKernel;
}

} // namespace

Densities::Densities(Backend& backend, const Features& features, const StrokeGrid& strokes)
    : mBackend(backend), mFeatures(features), mStrokes(strokes) {}

void Densities::update(const Inputs& inputs, const Evidence& /*earlier*/) {
    const auto& [image, strokes, parameters, trained, embeddings] = inputs;
    const double scale = lengthScale(parameters, mFeatures.planes.size());
    LabelSet edited;
    for (int id = 1; id < labelIdCount; ++id) {
        edited[id] = mStrokes.revisions()[id] != mRevisions[id];
    }
    mRevisions = mStrokes.revisions();
    const DensitySettings& settings = parameters.density;
    const std::vector<LabelId> labels = withLabelsOf(trained.get(), mStrokes.labels());
    const bool resample = !samplesAlike(settings, mSettings) || trained != mTrained;
    const bool sharedDistanceMoved = edited.any() && settings.distanceTo == DistanceTo::AnyLabel;
    const bool all = labels != mLabels || settings != mSettings || scale != mLengthScale ||
                     sharedDistanceMoved || resample;

    std::erase_if(mSamples, [&](const auto& entry) { return edited[entry.first] || resample; });
    std::erase_if(mDistances, [&](const auto& entry) {
        return entry.first != unpainted && !std::ranges::binary_search(labels, entry.first);
    });
    mFreshDistances &= ~LabelSet(edited).set(unpainted, edited.any());

    LabelSet stale;
    for (const LabelId label : labels) {
        stale[label] = all || mStale[label] || edited[label] ||
                       ownBandwidths(mPerLabel, label) != ownBandwidths(parameters.perLabel, label);
        mVersions[label] += stale[label] ? 1 : 0;
    }
    mStale = stale;
    mNextRow = 0;
    mLabels = labels;
    mSettings = settings;
    mPerLabel = parameters.perLabel;
    mLengthScale = scale;
    mTrained = trained;
    mLogDensities.reshape(mBackend, mFeatures.planes.size(), static_cast<int>(labels.size()));
}

void Densities::advance() {
    const auto next = std::ranges::find_if(mLabels, [&](LabelId label) { return mStale[label]; });
    const LabelId label = *next;
    // Asked for first, so that a GPU works on it while the host chooses samples.
    const LabelId measured = mSettings.distanceTo == DistanceTo::AnyLabel ? unpainted : label;
    const ConstFloatPlanes distance = mSettings.alpha > 0 ? distanceTo(measured) : ConstFloatPlanes{};
    if (!mSamples.contains(label)) {
        mSamples.emplace(label, sample(label));
    }
    const LabelSamples& samples = mSamples.at(label);
    if (mNextRow == 0) {
        mModel.emplace(samples,
                       chooseBandwidths(samples, mSettings, ownBandwidths(mPerLabel, label), mLengthScale));
    }

    const Size size = mLogDensities.size();
    const std::size_t pairs = mBackend.kind() == BackendKind::Cpu ? pairsPerCpuStep : pairsPerGpuStep;
    const auto rows = static_cast<int>(
        std::clamp<std::size_t>(pairs / (samples.pixels.size() * size.width), 1, size.height));
    const Rect band = Rect{0, mNextRow, size.width, rows}.clippedTo(size);
    mBackend.logDensity(mFeatures.planes.view().crop(band), distance.crop(band), mModel->table(band.y),
                        mLogDensities.view().slice(static_cast<int>(next - mLabels.begin())).crop(band));
    mNextRow = band.bottom() % size.height;
    mStale[label] = mNextRow != 0;
}

LabelSamples Densities::sample(LabelId label) {
    LabelSamples samples{.pixels = {}, .metrics = {}, .features = {}, .colourCount = mFeatures.colourCount};
    if (std::ranges::binary_search(mStrokes.labels(), label)) {
        samples = sampleLabel(mBackend, mFeatures, mStrokes, label, mSettings);
    } else {
        samples.features = Raster<float>({0, 1}, mFeatures.planes.count());
    }
    if (mTrained && mTrained->samples.contains(label)) {
        samples.features =
            joinSamples(std::array{&std::as_const(samples).features, &mTrained->samples.at(label)});
        // With a trained model, position plays no part, so its samples need none.
        samples.pixels.resize(samples.features.size().width);
        samples.metrics.resize(samples.pixels.size());
    }
    return samples;
}

float Densities::logOfWidths() const {
    const auto logWidths = [](double width, int count) { return width > 0 ? count * std::log(width) : 0; };
    const int colours = mFeatures.colourCount;
    return static_cast<float>(logWidths(mSettings.sigma, colours) +
                              logWidths(mSettings.beta, mFeatures.planes.count() - colours));
}

ConstFloatPlanes Densities::distanceTo(LabelId label) {
    DeviceRaster<float>& distance = mDistances[label];
    if (!mFreshDistances[label]) {
        distance.reshape(mBackend, mFeatures.planes.size());
        mBackend.distanceToStrokes(mStrokes.workingOnDevice(), label, distance.view());
        mFreshDistances.set(label);
    }
    return distance.view();
}

CueKind densityCue() {
    return {.name = CueName::Density,
            .reads = {onParameter<&Parameters::density>, onParameter<&Parameters::perLabel>,
                      onParameter<&Parameters::scaleWithSize>, onInput<&Inputs::trained>},
            .prepare = [](const CueScene& scene) -> std::unique_ptr<Cue> {
                return std::make_unique<Densities>(scene.backend, scene.features, scene.strokes);
            },
            // A plane each for the distance and the density.
            .floatsNeeded = [](const Parameters&, Size working, int, int,
                               int labels) { return 2 * paddedArea(working) * labels; }};
}

} // namespace daub
