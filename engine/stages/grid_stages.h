// The stages that bring the image, its model and its strokes to the working grid.
#pragma once

#include "engine/cues/features.h"
#include "engine/cues/matching/adaptation.h"
#include "engine/cues/stroke_grid.h"
#include "engine/stages/stage.h"

namespace daub {

class FeatureStage : public Stage {
public:
    explicit FeatureStage(Backend& used)
        : Stage({"Features", Phase::Features, {}, {onParameter<&Parameters::features>, onLessons}}),
          backend(used) {}

    Size size() const { return features.planes.size(); }

    Backend& backend;
    std::optional<FeatureSource> source; ///< It outlasts the working grid.
    int cell = 1;
    Features features;
    Adaptation adaptation; ///< Empty without lessons.

private:
    static bool onLessons(const Inputs& before, const Inputs& after) {
        return after.parameters.features.classifier && before.trained != after.trained;
    }

    bool start(const Inputs& inputs) override {
        if (!source) {
            source.emplace(backend, *inputs.image);
        }
        cell = workingCell(inputs.image->size(), inputs.parameters.features.detail);
        features = source->features(inputs.parameters.features, cell);
        adaptation = inputs.parameters.features.classifier && inputs.trained
                         ? adaptModel(backend, features, inputs)
                         : Adaptation{};
        return true;
    }
    void release() override { features = {}; }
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
