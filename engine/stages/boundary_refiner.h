#pragma once

#include "engine/compute/formulas/refine_jobs.h"
#include "engine/cues/features.h"
#include "engine/stages/solver_state.h"

namespace daub {

/// Carries labels from the working grid to the image's pixels in a few steps, each time letting the
/// boundaries settle on that grid's edges. Its time follows the length of the boundaries, and its
/// memory does not depend on the number of labels.
class BoundaryRefiner {
public:
    /// Patches solved at once, which bounds memory and the time between chances to cancel.
    static constexpr int atlasCapacity = 1024;

    /// The backend and the source must outlive this object.
    BoundaryRefiner(Backend& backend, FeatureSource& source, ColourSpace space, int workingCell);

    /// The cells of the grids that refinement passes through, ending with 1; none if that is the working one.
    static std::vector<int> finerCells(int workingCell);

    /// Whether the edges of every grid are known. They are computed when first needed, or ahead of time.
    bool prepared() const;
    void prepareNext();

    /// The planes must stay unchanged until it is done.
    void start(ConstLabelPlane working, ConstLabelPlane strokes, double eta);
    void advance();
    bool done() const { return mEntered == mGrids.size() && mPending.empty(); }
    ConstLabelPlane labels() const { return parentOf(mGrids.size()); }

private:
    struct Grid {
        int cell = 1;
        Edges edges = {};
        DeviceRaster<LabelId> labels = {};
    };

    ConstLabelPlane parentOf(std::size_t grid) const;
    ParentLabels currentParent() const;
    void enterNextGrid();
    void solveNextAtlas();

    Backend& mBackend;
    FeatureSource& mSource;
    ColourSpace mSpace;
    int mWorkingCell;
    std::vector<Grid> mGrids;

    ConstLabelPlane mWorking;
    ConstLabelPlane mStrokes;
    double mEta = 0;
    std::size_t mEntered = 0;
    std::vector<Patch> mPending; ///< Of the last grid entered, grouped by their number of labels.

    DeviceRaster<TileLabels> mSurvey;
    DeviceRaster<float> mCost;
    DeviceRaster<float> mWeight;
    SolverState mState;
};

} // namespace daub
