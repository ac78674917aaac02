// The stages that bring the image, its model and its strokes to the working grid.
#pragma once

#include "engine/cues/adaptation.h"
#include "engine/cues/features.h"
#include "engine/cues/stroke_grid.h"
#include "engine/stages/stage.h"

namespace daub {

class FeatureStage : public Stage {
public:
    explicit FeatureStage(Backend& used)
        : Stage({"Features", Phase::Features, {}, {onParameter<&Parameters::features>}}), backend(used) {}

    Size size() const { return features.planes.size(); }

    Backend& backend;
    std::optional<FeatureSource> source; ///< It outlasts the working grid.
    int cell = 1;
    Features features;

private:
    bool start(const Inputs& inputs) override {
        if (!source) {
            source.emplace(backend, *inputs.image);
        }
        cell = workingCell(inputs.image->size(), inputs.parameters.features.detail);
        features = source->features(inputs.parameters.features, cell);
        return true;
    }
    void release() override { features = {}; }
};

class AdaptationStage : public Stage {
public:
    explicit AdaptationStage(const FeatureStage& grid)
        : Stage({"Adaptation",
                 Phase::Density,
                 {&grid},
                 {onInput<&Inputs::trained>, onParameter<&Parameters::density, &DensitySettings::samples>},
                 true}),
          mGrid(grid) {}

    Adaptation adaptation;

private:
    bool start(const Inputs& inputs) override {
        adaptation = inputs.trained && !inputs.trained->lessons.empty()
                         ? adaptModel(mGrid.backend, mGrid.features, inputs)
                         : Adaptation{inputs.trained};
        return true;
    }

    const FeatureStage& mGrid;
};

class StrokeStage : public Stage {
public:
    explicit StrokeStage(const FeatureStage& grid)
        : Stage({.name = "Strokes",
                 .phase = Phase::Density,
                 .follows = {&grid},
                 .reads = {onInput<&Inputs::strokes>, onInput<&Inputs::trained>},
                 .needsLabels = true}),
          mGrid(grid) {}

    std::optional<StrokeGrid> strokes;
    std::vector<LabelId> labels; ///< That of each plane in the later stages, ascending.

private:
    bool start(const Inputs& inputs) override {
        if (!strokes) {
            strokes.emplace(mGrid.backend, inputs.image->size(), mGrid.cell);
        }
        strokes->update(inputs.strokes);
        labels = withLabelsOf(inputs.trained.get(), strokes->labels());
        return true;
    }
    void release() override { strokes.reset(); }

    const FeatureStage& mGrid;
};

} // namespace daub
