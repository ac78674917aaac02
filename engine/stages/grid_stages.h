// The stages that bring the image, its model and its strokes to the working grid.
#pragma once

#include "engine/compute/formulas/plane_owners.h"
#include "engine/cues/features.h"
#include "engine/cues/matching/adaptation.h"
#include "engine/cues/shared_planes.h"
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
                 .reads = {onInput<&Inputs::strokes>, onInput<&Inputs::trained>, onSharing},
                 .needsLabels = true}),
          mGrid(grid) {}

    PlaneOwners owners() const {
        return {planeLabelsOf(labels), shared ? mOwners.view() : ConstLabelPlane{},
                shared ? shared->cell : 1};
    }
    PlaneOwners ownersOnHost() const {
        PlaneOwners onHost = owners();
        onHost.byCell = shared ? shared->owners.view() : ConstLabelPlane{};
        return onHost;
    }

    std::optional<StrokeGrid> strokes;
    std::optional<SharedPlanes> shared;
    std::vector<LabelId> labels; ///< That of each plane in the later stages, or its stand-in; ascending.

private:
    static bool onSharing(const Inputs& before, const Inputs& after) {
        return (onParameter<&Parameters::density>(before, after) ||
                onParameter<&Parameters::perLabel>(before, after)) &&
               (SharedPlanes::areCalledFor(before) || SharedPlanes::areCalledFor(after));
    }

    bool start(const Inputs& inputs) override {
        if (!strokes) {
            strokes.emplace(mGrid.backend, inputs.image->size(), mGrid.cell);
        }
        strokes->update(inputs.strokes);
        shared.reset();
        if (SharedPlanes::areCalledFor(inputs)) {
            shared.emplace(mGrid.backend, mGrid.features, strokes->painted(), inputs.parameters);
            mOwners = upload(mGrid.backend, shared->owners);
        }
        strokes->substitute(shared ? shared->standIns : StrokeGrid::themselves());
        labels = withLabelsOf(inputs.trained.get(), strokes->labels());
        return true;
    }
    void release() override { strokes.reset(); }

    const FeatureStage& mGrid;
    DeviceRaster<LabelId> mOwners;
};

} // namespace daub
