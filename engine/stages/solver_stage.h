#pragma once

#include "engine/stages/energy_stages.h"
#include "engine/stages/solver.h"

namespace daub {

class SolverStage : public Stage {
public:
    /// What the user has asked for, until the solver takes it up.
    struct Requests {
        std::optional<int> extraIterations;
        bool converge = false;
    };

    SolverStage(Backend& backend, const StrokeStage& painted, const CostStage& costs,
                const EdgeWeightStage& weights)
        : Stage({"Solver", Phase::Solving, {&painted, &costs, &weights}, {onParameter<&Parameters::solver>}}),
          mBackend(backend), mPainted(painted), mCosts(costs), mWeights(weights) {}

    /// Those that lead at present, on the working grid.
    ConstLabelPlane labels() {
        if (!isDone()) {
            mLabels.reshape(mBackend, mCosts.cost.size());
            mBackend.run(PickLabelsJob{solver->solution(), solver->progress().level, mPainted.owners(),
                                       mLabels.view()},
                         mLabels.size());
        }
        return mLabels.view();
    }

    std::optional<Solver> solver;
    Requests requests;

private:
    bool start(const Inputs& inputs) override {
        if (!solver) {
            solver.emplace(mBackend);
        }
        solver->start(mCosts.cost.view(), mWeights.weight.view(), inputs.parameters.solver);
        return false;
    }
    bool advance(const Inputs& /*inputs*/, int iterationLimit) override {
        const auto [extraIterations, converge] = std::exchange(requests, {});
        if (extraIterations) {
            solver->extend(*extraIterations);
        }
        if (converge) {
            solver->converge();
        }
        if (!solver->done()) {
            solver->advance(iterationLimit);
        }
        if (solver->done()) {
            labels();
        }
        return solver->done();
    }
    void release() override {
        solver.reset();
        mLabels = {};
    }

    Backend& mBackend;
    const StrokeStage& mPainted;
    const CostStage& mCosts;
    const EdgeWeightStage& mWeights;
    DeviceRaster<LabelId> mLabels;
};

} // namespace daub
