// The stages that make the two terms of the energy.
#pragma once

#include "engine/compute/formulas/feature_jobs.h"
#include "engine/stages/cue_stage.h"

namespace daub {

class EdgeWeightStage : public Stage {
public:
    explicit EdgeWeightStage(const FeatureStage& grid)
        : Stage({"Edge weights",
                 Phase::Density,
                 {&grid},
                 {onParameter<&Parameters::energy, &EnergySettings::eta>}}),
          mGrid(grid) {}

    DeviceRaster<float> weight;

private:
    bool start(const Inputs& inputs) override {
        const Edges& edges = mGrid.features.edges;
        weight.reshape(mGrid.backend, mGrid.size());
        mGrid.backend.run(EdgeWeightJob{edges.gradient.view(), edges.sharpness(inputs.parameters.energy.eta),
                                        weight.view()},
                          weight.size());
        return true;
    }
    void release() override { weight = {}; }

    const FeatureStage& mGrid;
};

class CostStage : public Stage {
public:
    CostStage(Backend& backend, const StrokeStage& painted, const CueStage& cues)
        : Stage({"Cost",
                 Phase::Density,
                 {&painted, &cues},
                 {onParameter<&Parameters::energy, &EnergySettings::lambda>,
                  onParameter<&Parameters::scaleWithSize>}}),
          mBackend(backend), mPainted(painted), mCues(cues) {}

    DeviceRaster<float> cost;
    float smoothness = 0; ///< What the softened log odds are divided by to give the costs.

private:
    bool start(const Inputs& inputs) override {
        const auto& [logOdds, trust] = mCues.evidence;
        smoothness = static_cast<float>(inputs.parameters.energy.lambda *
                                        lengthScale(inputs.parameters, logOdds.size) / trust);
        cost.reshape(mBackend, logOdds.size, logOdds.count);
        mBackend.cost(logOdds, mPainted.strokes->workingOnDevice(), planeLabelsOf(mPainted.labels),
                      smoothness, cost.view());
        return true;
    }
    void release() override { cost = {}; }

    Backend& mBackend;
    const StrokeStage& mPainted;
    const CueStage& mCues;
};

} // namespace daub
