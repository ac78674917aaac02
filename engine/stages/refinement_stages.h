// The stages that carry labels from the working grid to the image's pixels.
#pragma once

#include "engine/stages/boundary_refiner.h"
#include "engine/stages/solver_stage.h"

namespace daub {

/// Needs no labels, so that it can run while the user has yet to paint.
class FineEdgeStage : public Stage {
public:
    /// A preview stays on the working grid.
    FineEdgeStage(FeatureStage& grid, bool isPreview)
        : Stage({"Fine edges", Phase::Refining, {&grid}}), mGrid(grid), mIsPreview(isPreview) {}

    std::optional<BoundaryRefiner> refiner;

private:
    bool start(const Inputs& inputs) override {
        refiner.emplace(mGrid.backend, *mGrid.source, inputs.parameters.features.colourSpace,
                        mIsPreview ? 1 : mGrid.cell);
        return refiner->prepared();
    }
    bool advance(const Inputs& /*inputs*/, int /*iterationLimit*/) override {
        refiner->prepareNext();
        return refiner->prepared();
    }
    void release() override { refiner.reset(); }

    FeatureStage& mGrid;
    bool mIsPreview;
};

class RefinementStage : public Stage {
public:
    RefinementStage(const StrokeStage& painted, SolverStage& solved, FineEdgeStage& edges)
        : Stage({"Refinement",
                 Phase::Refining,
                 {&painted, &solved, &edges},
                 {onParameter<&Parameters::energy, &EnergySettings::eta>}}),
          mPainted(painted), mSolved(solved), mEdges(edges) {}

    /// The finest so far.
    ConstLabelPlane labels() { return isDone() ? mEdges.refiner->labels() : mSolved.labels(); }

private:
    bool start(const Inputs& inputs) override {
        mEdges.refiner->start(mSolved.labels(), mPainted.strokes->fullOnDevice(),
                              inputs.parameters.energy.eta);
        return mEdges.refiner->done();
    }
    bool advance(const Inputs& /*inputs*/, int /*iterationLimit*/) override {
        mEdges.refiner->advance();
        return mEdges.refiner->done();
    }

    const StrokeStage& mPainted;
    SolverStage& mSolved;
    FineEdgeStage& mEdges;
};

} // namespace daub
