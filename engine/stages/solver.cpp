#include "engine/stages/solver.h"

#include <algorithm>

namespace daub {
namespace {

constexpr int measureInterval = 24;
/// Halving stops at about this many pixels; fewer would save no time.
constexpr std::size_t smallestLevelArea = 256;
/// Label-pixel updates between chances to cancel.
constexpr std::size_t workPerAdvance = 1 << 26;
constexpr int leastIterationsPerAdvance = 8;

constexpr double convergedTolerance = 1e-4;
constexpr int convergingIterationLimit = 20000;

} // namespace

Solver::Solver(Backend& backend) : mBackend(backend), mState(backend) {}

void Solver::start(ConstFloatPlanes cost, ConstFloatPlanes weight, const SolverSettings& settings) {
    mSettings = settings;
    mFinest = {cost, weight, settings.relaxation};
    int level = 0;
    for (; level < settings.coarseLevels; ++level) {
        const Problem fine = problemAt(level);
        const Size size = fine.size().coarsened(2);
        if (size.area() < smallestLevelArea) {
            break;
        }
        mCoarseLevels.resize(std::max<std::size_t>(mCoarseLevels.size(), level + 1));
        CoarseLevel& coarse = mCoarseLevels[level];
        coarse.cost.reshape(mBackend, size, cost.count);
        coarse.weight.reshape(mBackend, size);
        // A coarse pixel has four times the area but only twice the side.
        mBackend.run(HalveJob{fine.cost, 2, coarse.cost.view()}, size, cost.count);
        mBackend.run(LevelCostsJob{coarse.cost.view()}, size);
        mBackend.run(HalveJob{fine.weight, 1, coarse.weight.view()}, size);
    }
    const Problem coarsest = problemAt(level);
    mBackend.run(StartStateJob{coarsest.cost, mState.reshape(coarsest.size(), cost.count)}, coarsest.size());
    mProgress = {};
    mProgress.level = level;
    beginLevel();
    mRunUntil = 0;
    mConverging = false;
}

void Solver::advance(int iterationLimit) {
    const Problem problem = problemAt(mProgress.level);
    const bool stopped = mProgress.stopReason != StopReason::None;
    int untilCheck = measureInterval - mLevelIterations % measureInterval;
    untilCheck = std::min(untilCheck, stopped ? mRunUntil - mProgress.iterations
                                              : std::max(levelIterationLimit() - mLevelIterations, 1));
    const auto affordable = static_cast<int>(workPerAdvance / (problem.size().area() * problem.labels()));
    const int count =
        std::min({untilCheck, iterationLimit, roundUp(affordable + 1, leastIterationsPerAdvance)});

    // The gap may not close under shortlists, so they need the other test.
    if (converging() || mSettings.stillness == 0) {
        mState.forgetShortlists();
    } else if (mLevelIterations % measureInterval == 0) {
        mState.shortlist(problem);
    }
    mState.iterate(problem, static_cast<float>(mSettings.tau), count);
    mLevelIterations += count;
    mProgress.iterations += count;
    if (count == untilCheck || mProgress.iterations == mRunUntil) {
        mProgress.history.push_back(measure());
    }
    if (count == untilCheck && !stopped) {
        applyVerdict(reasonToStop(mProgress.history.back()));
    }
}

bool Solver::done() const {
    return mProgress.stopReason != StopReason::None && mProgress.iterations >= mRunUntil;
}

void Solver::extend(int iterations) {
    mRunUntil = mProgress.iterations + iterations;
}

void Solver::converge() {
    mConverging = true;
    mProgress.stopReason = StopReason::None;
}

Problem Solver::problemAt(int level) const {
    if (level == 0) {
        return mFinest;
    }
    const CoarseLevel& coarse = mCoarseLevels[level - 1];
    return {coarse.cost.view(), coarse.weight.view(), mSettings.relaxation};
}

int Solver::levelIterationLimit() const {
    return converging() ? std::max(mSettings.maxIterations, convergingIterationLimit)
                        : mSettings.maxIterations;
}

EnergySample Solver::measure() {
    const Energies energies = mBackend.measure(problemAt(mProgress.level), mState.view());
    const double scale = 1 << mProgress.level;
    // Rounding can leave a closed gap just below zero.
    return {mProgress.iterations, mProgress.level, scale * energies.primal,
            scale * std::max(energies.gap, 0.0)};
}

void Solver::beginLevel() {
    mLevelIterations = 0;
    mLeaders.reshape(mBackend, solution().size, 2);
    mBackend.zeroBytes(asBytes(mLeaders.view().slice(0)));
    trackLeaders();
}

void Solver::trackLeaders() {
    mBackend.run(TrackLeadersJob{solution(), mLeaders.view().slice(0), mLeaders.view().slice(1)},
                 mLeaders.size());
}

StopReason Solver::reasonToStop(const EnergySample& sample) {
    const double tolerance = converging() ? convergedTolerance : mSettings.tolerance;
    if (tolerance > 0 && sample.gap <= tolerance * sample.energy) {
        return StopReason::GapClosed;
    }
    if (mLevelIterations >= levelIterationLimit()) {
        return StopReason::IterationLimit;
    }
    if (mSettings.stillness == 0 || converging()) {
        return StopReason::None;
    }
    trackLeaders();
    const auto changed = static_cast<double>(mBackend.countLabels(mLeaders.view().slice(1))[1]);
    const bool still = changed < mSettings.stillness * static_cast<double>(mLeaders.size().area());
    return still ? StopReason::LabelsStill : StopReason::None;
}

void Solver::applyVerdict(StopReason reason) {
    if (mProgress.level == 0) {
        mProgress.stopReason = reason;
    } else if (reason != StopReason::None) {
        mState.enlargeTo(problemAt(--mProgress.level).size());
        beginLevel();
    }
}

} // namespace daub
