#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/device_raster.h"
#include "engine/compute/formulas/pyramid_jobs.h"
#include "engine/stages/shortlists.h"

#include <algorithm>
#include <utility>

namespace daub {

/// The solver's variables, and a second set for each step to write into.
class SolverState {
public:
    explicit SolverState(Backend& backend) : mBackend(backend) {}

    /// Makes room for a problem of this shape. The values are undefined afterwards.
    State reshape(Size size, int labels) {
        mShortlists.reset();
        mCurrent.reshape(mBackend, size, State::planesPerLabel * labels);
        return {mCurrent.view()};
    }

    ConstState view() const { return {mCurrent.view()}; }

    /// From now on, `iterate` may leave out the labels that have no chance in a tile at present. Their duals
    /// stay as they are, so the gap then overstates the distance from the solution.
    void shortlist(const Problem& problem) {
        mShortlists = Shortlists::draw(mBackend, problem, State{mCurrent.view()}.primal());
        if (mShortlists) {
            mNext.reshape(mBackend, mCurrent.size(), mCurrent.count());
            copy(mBackend, mCurrent.view(), mNext.view());
        }
    }

    void forgetShortlists() { mShortlists.reset(); }

    void iterate(const Problem& problem, float tau, int iterations) {
        mNext.reshape(mBackend, mCurrent.size(), mCurrent.count());
        const int perPass = mBackend.iterationsPerPass(
            mShortlists ? Problem{problem.cost.slice(0, 2), problem.weight, problem.relaxation} : problem);
        for (int left = iterations; left > 0; left -= perPass) {
            if (mShortlists) {
                for (const TileBatch& batch : mShortlists->batches()) {
                    mBackend.iterateTiles(problem, batch, tau, std::min(left, perPass), view(),
                                          {mNext.view()});
                }
            } else {
                mBackend.iterate(problem, tau, std::min(left, perPass), view(), {mNext.view()});
            }
            std::swap(mCurrent, mNext);
        }
    }

    /// Moves to the level whose halving is the current one.
    void enlargeTo(Size size) {
        mShortlists.reset();
        mNext.reshape(mBackend, size, mCurrent.count());
        mBackend.run(DoubleStateJob{view(), {mNext.view()}}, mCurrent.size(), view().labels());
        std::swap(mCurrent, mNext);
    }

private:
    Backend& mBackend;
    DeviceRaster<float> mCurrent;
    DeviceRaster<float> mNext;
    std::optional<Shortlists> mShortlists;
};

} // namespace daub
