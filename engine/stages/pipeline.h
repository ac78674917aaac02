#pragma once

#include "engine/stages/refinement_stages.h"

namespace daub {

/// One image's stages on one back end. After a failure it must not be used again.
class Pipeline {
public:
    /// A preview stays on the working grid, and takes its context from a grid half as fine.
    enum class Purpose { Result, Preview };

    /// The backend must outlive this object.
    Pipeline(Backend& used, Purpose purpose);

    const Inputs& inputs() const { return graph.inputs(); }
    /// The image must stay the same. With a trained model, the image and parameters must be those for it.
    void setInputs(const Inputs& edited);

    /// Segmenter documents these.
    void advance(int iterationLimit);
    void restart();
    Phase phase() const;
    Progress progress() const;
    bool hasResult() const { return solving.state() != Stage::State::Outdated; }

    Backend& backend;
    const bool isPreview;
    FeatureStage grid{backend};
    StrokeStage painted{grid};
    CueStage cues{grid, painted, isPreview};
    EdgeWeightStage weights{grid};
    CostStage costs{backend, painted, cues};
    SolverStage solving{backend, painted, costs, weights};
    FineEdgeStage fineEdges{grid, isPreview};
    RefinementStage refinement{painted, solving, fineEdges};
    StageGraph graph{backend, {&grid, &painted, &cues, &weights, &costs, &solving, &fineEdges, &refinement}};

private:
    void requireMemory();

    std::size_t mBytesGranted = 0;
};

} // namespace daub
