#include "engine/stages/boundary_refiner.h"

#include <algorithm>

namespace daub {
namespace {

constexpr int greatestStep = 3;
/// What a label pays for a pixel, at most, as it drifts from its coarser boundary.
constexpr float driftCost = 0.1F;
// A narrow band between fixed pixels converges quickly, and best with a small primal step.
constexpr float bandTau = 1;
constexpr int bandIterations = 24;

} // namespace

BoundaryRefiner::BoundaryRefiner(Backend& backend, FeatureSource& source, ColourSpace space, int workingCell)
    : mBackend(backend), mSource(source), mSpace(space), mWorkingCell(workingCell), mState(backend) {
    for (const int cell : finerCells(workingCell)) {
        mGrids.push_back({cell});
    }
}

std::vector<int> BoundaryRefiner::finerCells(int workingCell) {
    std::vector<int> cells;
    for (int cell = workingCell; cell > 1;) {
        cell = ceilDiv(cell, greatestStep);
        cells.push_back(cell);
    }
    return cells;
}

bool BoundaryRefiner::prepared() const {
    return mGrids.empty() || !mGrids.back().labels.empty();
}

void BoundaryRefiner::prepareNext() {
    Grid& grid =
        *std::ranges::find_if(mGrids, [](const Grid& candidate) { return candidate.labels.empty(); });
    grid.edges = mSource.edges(mSpace, grid.cell);
    grid.labels.reshape(mBackend, grid.edges.gradient.size());
}

void BoundaryRefiner::start(ConstLabelPlane working, ConstLabelPlane strokes, double eta) {
    mWorking = working;
    mStrokes = strokes;
    mEta = eta;
    mEntered = 0;
    mPending.clear();
}

void BoundaryRefiner::advance() {
    if (!prepared()) {
        prepareNext();
    } else if (mPending.empty()) {
        enterNextGrid();
    } else {
        solveNextAtlas();
    }
}

ConstLabelPlane BoundaryRefiner::parentOf(std::size_t grid) const {
    return grid == 0 ? mWorking : mGrids[grid - 1].labels.view();
}

ParentLabels BoundaryRefiner::currentParent() const {
    const std::size_t grid = mEntered - 1;
    const int parentCell = grid == 0 ? mWorkingCell : mGrids[grid - 1].cell;
    return {parentOf(grid), static_cast<float>(mGrids[grid].cell) / static_cast<float>(parentCell)};
}

void BoundaryRefiner::enterNextGrid() {
    Grid& grid = mGrids[mEntered++];
    const Size tiles = grid.labels.size().coarsened(patchCore);
    mSurvey.reshape(mBackend, tiles);
    mBackend.run(SurveyTilesJob{currentParent(), mSurvey.view()}, tiles);
    const Raster<TileLabels> survey = download(mBackend, mSurvey.view());
    mBackend.run(EnlargeLabelsJob{currentParent(), {mStrokes, grid.cell}, grid.labels.view()},
                 grid.labels.size());

    for (int y = 0; y < tiles.height; ++y) {
        for (int x = 0; x < tiles.width; ++x) {
            const TileLabels& labels = survey(x, y);
            if (labels.count >= 2 && labels.count <= TileLabels::capacity) {
                mPending.push_back({{x * patchCore - patchMargin, y * patchCore - patchMargin}, labels});
            }
        }
    }
    std::ranges::stable_sort(mPending, {}, [](const Patch& patch) { return patch.labels.count; });
}

void BoundaryRefiner::solveNextAtlas() {
    Grid& grid = mGrids[mEntered - 1];
    const int labels = mPending.back().labels.count;
    int count = 0;
    for (auto patch = mPending.rbegin();
         patch != mPending.rend() && patch->labels.count == labels && count < atlasCapacity; ++patch) {
        ++count;
    }
    const DeviceRaster<Patch> patches = uploadRow<Patch>(mBackend, std::span(mPending).last(count));
    mPending.resize(mPending.size() - count);

    const Atlas atlas{patches.view().data, count};
    const GridStrokes strokes{mStrokes, grid.cell};
    mCost.reshape(mBackend, atlas.size(), labels);
    mWeight.reshape(mBackend, atlas.size());
    mBackend.run(GatherPatchesJob{atlas, currentParent(), strokes, grid.edges.gradient.view(),
                                  grid.edges.sharpness(mEta), driftCost, mCost.view(), mWeight.view(),
                                  mState.reshape(atlas.size(), labels)},
                 atlas.size());
    mState.iterate({mCost.view(), mWeight.view(), Relaxation::Zach}, bandTau, bandIterations);
    mBackend.run(ScatterPatchesJob{atlas, mState.view().primal(), strokes, grid.labels.view()}, atlas.size());
}

} // namespace daub
