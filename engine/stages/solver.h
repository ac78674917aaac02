#pragma once

#include "engine/parameters/parameters.h"
#include "engine/stages/progress.h"
#include "engine/stages/solver_state.h"

namespace daub {

/// Solves one problem from coarse to fine, and decides when each level is done.
class Solver {
public:
    explicit Solver(Backend& backend);

    /// Begins at the coarsest level, keeping nothing from earlier problems: that is what makes an
    /// erased stroke vanish without trace. The planes must stay unchanged until the next start.
    void start(ConstFloatPlanes cost, ConstFloatPlanes weight, const SolverSettings& settings);
    /// Runs up to the next measurement, or `iterationLimit` iterations if that is sooner.
    void advance(int iterationLimit);
    bool done() const;

    void extend(int iterations);
    void converge();

    ConstFloatPlanes solution() const { return mState.view().primal(); }
    /// Its phase is left for the caller to fill in.
    const Progress& progress() const { return mProgress; }

private:
    struct CoarseLevel {
        DeviceRaster<float> cost;
        DeviceRaster<float> weight;
    };

    Problem problemAt(int level) const;
    /// Coarse levels stop as usual, even on the way to convergence.
    bool converging() const { return mConverging && mProgress.level == 0; }
    int levelIterationLimit() const;
    EnergySample measure();
    void beginLevel();
    void trackLeaders();
    StopReason reasonToStop(const EnergySample& sample);
    void applyVerdict(StopReason reason);

    Backend& mBackend;
    SolverSettings mSettings;
    Problem mFinest{};
    std::vector<CoarseLevel> mCoarseLevels;
    SolverState mState;
    DeviceRaster<std::uint8_t> mLeaders; ///< The leading plane at the last check, then where it had changed.
    Progress mProgress;
    int mLevelIterations = 0;
    int mRunUntil = 0;
    bool mConverging = false;
};

} // namespace daub
