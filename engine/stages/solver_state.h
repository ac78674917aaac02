#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/device_raster.h"
#include "engine/compute/formulas/pyramid_jobs.h"

#include <algorithm>
#include <utility>

namespace daub {

/// The solver's variables, and a second set for each step to write into.
class SolverState {
public:
    explicit SolverState(Backend& backend) : mBackend(backend) {}

    /// Makes room for a problem of this shape. The values are undefined afterwards.
    State reshape(Size size, int labels) {
        mCurrent.reshape(mBackend, size, State::planesPerLabel * labels);
        return {mCurrent.view()};
    }

    ConstState view() const { return {mCurrent.view()}; }

    void iterate(const Problem& problem, float tau, int iterations) {
        mNext.reshape(mBackend, mCurrent.size(), mCurrent.count());
        const int perPass = mBackend.iterationsPerPass(problem);
        for (int left = iterations; left > 0; left -= perPass) {
            mBackend.iterate(problem, tau, std::min(left, perPass), view(), {mNext.view()});
            std::swap(mCurrent, mNext);
        }
    }

    /// Moves to the level whose halving is the current one.
    void enlargeTo(Size size) {
        mNext.reshape(mBackend, size, mCurrent.count());
        mBackend.run(DoubleStateJob{view(), {mNext.view()}}, mCurrent.size(), view().labels());
        std::swap(mCurrent, mNext);
    }

private:
    Backend& mBackend;
    DeviceRaster<float> mCurrent;
    DeviceRaster<float> mNext;
};

} // namespace daub
