#include "engine/cues/context/context.h"

#include "engine/compute/formulas/feature_jobs.h"
#include "engine/compute/formulas/mapping_jobs.h"
#include "engine/compute/formulas/outline_jobs.h"
#include "engine/compute/formulas/separable.h"

#include <cmath>

namespace daub {
namespace {

// The network was trained with these.
/// The broad density's reach: as a multiple of alpha, and its least, in coarse pixels.
constexpr double reachBreadth = 3.2;
constexpr double leastBroadReach = 3;
/// Rows and columns are each swept so often, which lets a path turn three times.
constexpr int pathSweeps = 2;
constexpr int localColourRadius = 2;

/// The root mean square distance from the middle of those with the same paint.
float spreadOf(std::span<const Point> pixels, const LabelMap& painted) {
    struct Sums {
        double x = 0;
        double y = 0;
        double count = 0;
    };
    std::map<LabelId, Sums> byLabel;
    double squares = 0;
    for (const Point pixel : pixels) {
        Sums& sums = byLabel[painted(pixel.x, pixel.y)];
        sums = {sums.x + pixel.x, sums.y + pixel.y, sums.count + 1};
        squares += std::pow(pixel.x, 2) + std::pow(pixel.y, 2);
    }
    for (const auto& [label, sums] : byLabel) {
        squares -= (sums.x * sums.x + sums.y * sums.y) / sums.count;
    }
    return static_cast<float>(std::sqrt(std::max(squares, 0.0) / static_cast<double>(pixels.size())));
}

Separable<float> boxFilter(int radius) {
    AxisFilter<float> axis{.radius = radius};
    for (auto& taps : axis.taps) {
        std::fill_n(&taps[AxisFilter<float>::mostRadius - radius], 2 * radius + 1,
                    1 / static_cast<float>(2 * radius + 1));
    }
    return {axis, axis};
}

} // namespace

Context::Context(Backend& backend, const Features& features, const StrokeGrid& strokes, Densities& densities,
                 int fineCell)
    : mBackend(backend), mFeatures(features), mStrokes(strokes), mDensities(densities), mCell(fineCell),
      mNetwork(backend) {}

void Context::update(const Inputs& inputs, const Evidence& /*earlier*/) {
    mSettings = inputs.parameters.density;
    mLabels = static_cast<int>(mDensities.labels().size());
    mStep = 0;
}

Evidence Context::evidence() const {
    // Context has already done most of the smoothing, so its scores count for this much more than densities.
    constexpr double trust = 30;
    return {mScores.view(), trust};
}

void Context::advance() {
    if (mStep == 0) {
        if (!mImage || mImage->sigma != mSettings.sigma || mImage->beta != mSettings.beta) {
            mImage.emplace(mBackend, mFeatures, mSettings, mCell);
        }
        poolEvidence();
        makeFirstGuess();
    } else if (mStep <= Network::rounds) {
        improveGuess(mStep - 1);
    } else {
        fitOutlines();
        // The later stages can use the memory.
        mFineEvidence = {};
        mCoarseEvidence = {};
        mState = {};
    }
    ++mStep;
}

Context::Stack Context::stack(Size size, int channels) const {
    DeviceRaster<float> memory(mBackend, size, channels * mLabels);
    const Channels view{memory.view(), mLabels};
    return {std::move(memory), view};
}

void Context::poolEvidence() {
    mDensityRanking = rank(mBackend, mDensities.evidence().logOdds, 1);
    mFineEvidence = stack(mImage->fineColour.size(), PoolEvidenceJob::ChannelCount);
    mBackend.run(PoolEvidenceJob{mDensityRanking.contest, mStrokes.workingOnDevice(),
                                 planeLabelsOf(mDensities.labels()), mCell, mFineEvidence.channels},
                 mFineEvidence.memory.size(), mLabels);
    mCoarseEvidence = stack(mImage->points.size(), PoolEvidenceJob::ChannelCount);
    const FloatPlanes coarse = mCoarseEvidence.memory.view();
    mBackend.run(HalveJob{mFineEvidence.memory.view(), 1, coarse}, coarse.size, coarse.count);
}

/// Also fills `distance`, in coarse pixels.
void Context::computeBroadDensity(LabelId label, FloatPlanes distance, FloatPlanes target) {
    const int cell = 2 * mCell;
    mBackend.run(BoxAverageJob{mDensities.distanceTo(label), cell, distance}, distance.size);
    mBackend.run(LinearJob{distance, 0, 1 / static_cast<float>(cell), 0, distance}, distance.size);

    LabelSamples samples = mDensities.samplesOf(label);
    for (Point& pixel : samples.pixels) {
        pixel = {pixel.x / cell, pixel.y / cell};
    }
    samples.features = featuresAt(mBackend, mImage->broadFeatures(), samples.pixels);
    const KernelDensity model(
        samples,
        {.sigma = 1, .beta = 1, .alpha = reachBreadth * mSettings.alpha, .leastReach = leastBroadReach});
    mBackend.logDensity(mImage->broadFeatures(), distance, model.table(0), target);
}

void Context::makeFirstGuess() {
    const Size size = mImage->points.size();
    if (std::ssize(mBroadSources) != mLabels) {
        mBroadSources.assign(mLabels, {unpainted, 0});
        mDistances.reshape(mBackend, size, mLabels);
        mBroadDensities.reshape(mBackend, size, mLabels);
    }
    const Stack cues = stack(size, FirstCuesJob::cueCount);
    FirstCuesJob job{};
    for (int plane = 0; plane < mLabels; ++plane) {
        const LabelId label = mDensities.labels()[plane];
        if (const std::pair source(label, mDensities.versionOf(label)); source != mBroadSources[plane]) {
            computeBroadDensity(label, mDistances.view().slice(plane), mBroadDensities.view().slice(plane));
            mBroadSources[plane] = source;
        }
        job.spreads[plane] =
            spreadOf(mDensities.samplesOf(label).pixels, mStrokes.painted()) / static_cast<float>(2 * mCell);
    }

    const Ranking byDensity = rank(mBackend, mBroadDensities.view(), 1);
    const Ranking byDistance = rank(mBackend, mDistances.view(), -1);
    job.evidence = mCoarseEvidence.channels;
    job.densityOffset = mDensities.logOfWidths();
    job.broadDensities = byDensity.contest;
    job.distances = byDistance.contest;
    job.target = cues.channels;
    mBackend.run(job, size, mLabels);

    mState = stack(size, Network::stateChannels + GuessCuesJob::cueCount);
    mNetwork.begin({cues.memory.view(), mImage->coarseEdges.view()},
                   mState.channels.slice(0, Network::stateChannels));
    updateShares();
}

void Context::updateShares() {
    mShares.reshape(mBackend, mState.memory.size(), mLabels);
    mBackend.run(SharesJob{mState.channels.slice(ScoreChannel), mShares.view()}, mShares.size());
}

Context::Stack Context::findPaths() {
    const Size size = mShares.size();
    Stack paths = stack(size, StartPathsJob::ChannelCount);
    mBackend.run(StartPathsJob{mState.channels, mCoarseEvidence.channels, paths.channels}, size, mLabels);
    for (int sweep = 0; sweep < pathSweeps; ++sweep) {
        mBackend.run(ExtendPathsJob{paths.channels, true}, {size.height, 1}, mLabels);
        mBackend.run(ExtendPathsJob{paths.channels, false}, {size.width, 1}, mLabels);
    }
    return paths;
}

void Context::improveGuess(int round) {
    const Stack paths = findPaths();
    const Ranking byPath = rank(mBackend, paths.channels.slice(StartPathsJob::Length), -1);

    DeviceRaster<float> ballots(mBackend, mImage->voters.size(), mLabels);
    DeviceRaster<float> sizes(mBackend, {mLabels, 1});
    DeviceRaster<float> votes(mBackend, mShares.size(), mLabels);
    mBackend.run(GatherFeaturesJob{mShares.view(), mImage->voterPixels.view().data, ballots.view()},
                 ballots.size(), mLabels);
    mBackend.run(RowMeanJob{ballots.view(), sizes.view().data}, sizes.size());
    mBackend.vote(mImage->points.view(), mImage->voters.view(), ballots.view(), votes.view());

    mBackend.run(GuessCuesJob{mShares.view(), mCoarseEvidence.channels, byPath.contest, votes.view(),
                              sizes.view().data, mState.channels.from(Network::stateChannels)},
                 mShares.size());
    mNetwork.runRound(round, mState.channels);
    updateShares();
}

Context::Stack Context::localColours() {
    const Size size = mShares.size();
    const int colours = mFeatures.colourCount;
    const int sides = 2 * mLabels;
    DeviceRaster<float> weighed(mBackend, size, (colours + 1) * sides);
    DeviceRaster<float> sums(mBackend, size, weighed.count());
    mBackend.run(WeighColoursJob{mImage->coarseColour.view(), mShares.view(), {weighed.view(), sides}}, size,
                 sides);
    mBackend.convolve(weighed.view(), boxFilter(localColourRadius), sums.view());
    const FloatPlanes means = sums.view().slice(0, colours * sides);
    mBackend.run(DivideJob{means, sums.view().slice(means.count, sides)}, size, means.count);

    Stack fine = stack(mImage->fineColour.size(), 2 * colours);
    fine.channels.labels = sides;
    mBackend.run(DoubleJob{means, false, fine.memory.view()}, size, means.count);
    return fine;
}

void Context::fitOutlines() {
    constexpr int kept = Network::fineStateChannels;
    const Size size = mImage->fineColour.size();
    const Stack means = localColours();
    const LocalColours local{means.channels};
    const Stack fine = stack(size, kept + FineCuesJob::cueCount);
    mBackend.run(DoubleJob{mState.channels.slice(0, kept), false, fine.channels.slice(0, kept)},
                 mShares.size(), kept * mLabels);
    mBackend.run(DoubleJob{mShares.view(), false, fine.channels.slice(kept)}, mShares.size(), mLabels);
    mBackend.run(
        FineCuesJob{mFineEvidence.channels, mImage->fineColour.view(), local, fine.channels.from(kept)}, size,
        mLabels);
    mNetwork.finish(fine.channels, mImage->fineEdges.view());

    const ConstFloatPlanes colour = mFeatures.planes.view().slice(0, mFeatures.colourCount);
    mScores.reshape(mBackend, colour.size, mLabels);
    mBackend.run(FinalScoresJob{fine.channels, mDensityRanking.contest, colour, local, mCell, mScores.view()},
                 size, mLabels);
}

} // namespace daub
