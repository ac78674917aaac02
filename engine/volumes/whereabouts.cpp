#include "engine/volumes/whereabouts.h"

#include "engine/base/parallel.h"
#include "engine/compute/formulas/pyramid_jobs.h"
#include "engine/compute/formulas/voxel_cue_jobs.h"
#include "engine/data/label_set.h"
#include "engine/data/runs.h"
#include "engine/volumes/voxel_bank.h"
#include "engine/volumes/voxel_blur.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace daub {
namespace {

// The prices of a path's step, where one through an object's own colours costs 1.
constexpr float surroundPrice = 1.6F;
constexpr float strangePrice = 14;
constexpr float crossingPrice = 7;
// Of the grid, in colours typical of an object.
constexpr float rareShare = 0.2F;
constexpr float commonShare = 0.35F;
// No path of the surround costs more than this.
constexpr float reachInSpreads = 4.5F;
constexpr float leastReach = 6;
constexpr float looksGain = 2;

} // namespace

Whereabouts::Whereabouts(Backend& backend, const Volume& volume, int level, ObjectScene scene,
                         std::vector<Site> painted, std::vector<LabelId> labels, float reach)
    : mBackend(backend), mVolume(volume), mLevel(level), mScene(std::move(scene)),
      mPainted(std::move(painted)), mLabels(std::move(labels)),
      mReach(reach * (reachInSpreads * mScene.spread + leastReach)),
      mKernels(upload(backend, mScene.kernels)), mCarried{{mScene.keyFrame, {}}} {}

Whereabouts::Grid Whereabouts::gridAround(const Cuboid& objects) const {
    constexpr std::size_t mostCells = 300'000;
    constexpr float mostCellsInSpread = 12;
    const AxisFloats sides = axisFloats(mVolume.relativeSides(mLevel));
    const auto reachAlong = [&](int axis) {
        return static_cast<int>(std::min(0.7F * mReach / sides[axis], 1e6F)) + 2;
    };
    const Cuboid voxels = objects.withMargin({reachAlong(0), reachAlong(1), reachAlong(2)})
                              .clippedTo(mVolume.whole(mLevel).cuboid);
    for (int halvings = 0;; ++halvings) {
        const int cell = 1 << halvings;
        const float side = static_cast<float>(cell) * std::min(sides.x, sides.y);
        const int apart = std::max(static_cast<int>(std::lround(side / sides.z)), 1);
        const Cuboid cells{
            {voxels.begin.x / cell, voxels.begin.y / cell, voxels.begin.z / apart},
            {ceilDiv(voxels.end.x, cell), ceilDiv(voxels.end.y, cell), ceilDiv(voxels.end.z, apart)}};
        if (voxelsIn(cells.extent()) <= mostCells && mScene.spread <= mostCellsInSpread * side) {
            const float gain = static_cast<float>(cell) / side;
            return {mLevel + halvings,
                    apart,
                    cells,
                    {gain * sides.x, gain * sides.y, static_cast<float>(apart) * sides.z / side},
                    side};
        }
    }
}

Voxel Whereabouts::cellOf(Voxel voxel) const {
    const int halvings = mGrid.level - mLevel;
    return Voxel{voxel.x >> halvings, voxel.y >> halvings, voxel.z / mGrid.slicesApart} - mGrid.cells.begin;
}

VoxelBlock Whereabouts::readColours(int frame) const {
    const Extent extent = mGrid.cells.extent();
    Raster<float> samples(stacked(extent), mVolume.layout().channels);
    forEachIndex(extent.z, [&](int z) {
        const int slice = std::min((mGrid.cells.begin.z + z) * mGrid.slicesApart + mGrid.slicesApart / 2,
                                   mVolume.layout().extent.z - 1);
        copyPixels(mVolume.read({mGrid.level, frame, Cuboid::of(mGrid.cells.area(), slice)}).view(),
                   samples.view().crop({0, z * extent.y, extent.x, extent.y}));
    });
    VoxelBlock colours(mBackend, extent, colourCount(mVolume));
    takeColours(mBackend, samples, mVolume.form(), colours.voxels());
    return colours;
}

VoxelBlock Whereabouts::pricesOf(const FloatVoxels& colours) const {
    const Extent extent = colours.extent;
    const VoxelBlock spare(mBackend, extent, 2);
    const VoxelBlock smooth(mBackend, extent, colours.count);
    for (int colour = 0; colour < colours.count; ++colour) {
        VoxelBlur(0.5F, mGrid.sides)
            .apply(mBackend, colours.planes(colour), spare.voxels(), smooth.voxels().planes(colour));
    }
    VoxelBlock prices(mBackend, extent, 7);
    const FloatVoxels metric = prices.voxels().planes(0, 6);
    runOnVoxels(mBackend, SlopeProductsJob{smooth.voxels(), mGrid.sides, metric}, extent);
    for (int entry = 0; entry < metric.count; ++entry) {
        VoxelBlur(1, mGrid.sides).apply(mBackend, metric.planes(entry), spare.voxels(), metric.planes(entry));
    }
    const FloatVoxels typicality = prices.voxels().planes(6);
    runOnVoxels(mBackend, TypicalityJob{colours, {mKernels.view()}, typicality}, extent);
    const auto meanOf = [&](const FloatVoxels& planes) {
        const Raster<float> all = download(mBackend, stackedPlanes(planes));
        return static_cast<float>(std::reduce(all.values().begin(), all.values().end(), 0.0) /
                                  static_cast<double>(voxelsIn(extent)));
    };
    // Where the objects' colours are rare, those bound them, and paths would only stop short of the edges.
    const float need = std::clamp((meanOf(typicality) - rareShare) / (commonShare - rareShare), 0.0F, 1.0F);
    runOnVoxels(mBackend,
                PathPricesJob{meanOf(metric.planes(0, 3)) / 4 + 1e-12F, need * crossingPrice, metric},
                extent);
    return prices;
}

VoxelBlock Whereabouts::startingDistances(int frame, const Raster<float>& typicality) const {
    const Extent extent = mGrid.cells.extent();
    Raster<float> distances(stacked(extent), 2 + static_cast<int>(mLabels.size()), unreached);
    const auto seed = [&](const Site& site, bool isCarried) {
        const Voxel cell = cellOf(site.voxel);
        if (!Cuboid{{}, extent}.contains(Cuboid::of(cell))) {
            return;
        }
        const int row = cell.z * extent.y + cell.y;
        const auto plane = static_cast<int>(std::ranges::find(mLabels, site.label) - mLabels.begin());
        if (plane == mScene.surround) {
            distances(cell.x, row, 0) = isCarried ? reachInCells() / 4 : 0;
        } else if (!isCarried || typicality(cell.x, row) > 0.5F) {
            distances(cell.x, row, 1) = distances(cell.x, row, 2 + plane) = 0;
        }
    };
    // A label that is painted in this frame has no need of what it had in the last.
    LabelSet painted;
    for (const Site& site : mPainted) {
        painted[site.label] = painted[site.label] || site.frame == frame;
    }
    for (const Site& site : mCarried.at(frame)) {
        if (!painted[site.label] || site.label == mLabels[mScene.surround]) {
            seed(site, true);
        }
    }
    for (const Site& site : mPainted) {
        if (site.frame == frame) {
            seed(site, false);
        }
    }
    VoxelBlock block(mBackend, extent, distances.count());
    copy(mBackend, std::as_const(distances).view(), stackedPlanes(block.voxels()));
    return block;
}

void Whereabouts::extendPaths(const FloatVoxels& distances, const FloatVoxels& prices) const {
    const Extent extent = distances.extent;
    ExtendLayerJob job{distances, prices, prices.planes(6), mGrid.sides, surroundPrice, strangePrice, 0,
                       0,         0};
    for (job.axis = 0; job.axis < 3; ++job.axis) {
        const Size layer{job.axis == 0 ? extent.y : extent.x, job.axis == 2 ? extent.y : extent.z};
        for (const int from : {-1, 1}) {
            job.from = from;
            for (int step = 1; step < extent[job.axis]; ++step) {
                job.layer = from < 0 ? step : extent[job.axis] - 1 - step;
                mBackend.run(job, layer, distances.count);
            }
        }
    }
}

void Whereabouts::carryOn(int frame, const Raster<float>& typicality) {
    const Extent extent = mGrid.cells.extent();
    const Raster<float> leads = download(mBackend, stackedPlanes(mLeads.voxels()));
    const int cell = 1 << (mGrid.level - mLevel);
    std::vector<Site> sites;
    forEachPixel(Rect{0, 0, extent.x, extent.y * extent.z}, [&](int x, int row) {
        // Of the surround, only what could be taken for an object is worth keeping.
        if (typicality(x, row) > 0.5F) {
            const Voxel at = mGrid.cells.begin + Voxel{x, row % extent.y, row / extent.y};
            sites.push_back({{at.x * cell + cell / 2, at.y * cell + cell / 2,
                              at.z * mGrid.slicesApart + mGrid.slicesApart / 2},
                             frame,
                             mLabels[bestPlane(leads.view(), x, row)]});
        }
    });
    mCarried.try_emplace(frame - 1, sites);
    mCarried.try_emplace(frame + 1, sites);
}

void Whereabouts::solveFrame(int frame) {
    Cuboid objects;
    for (const std::vector<Site>* sites : {&mPainted, &mCarried.at(frame)}) {
        for (const Site& site : *sites) {
            if (site.label != mLabels[mScene.surround] && (site.frame == frame || sites != &mPainted)) {
                objects = objects.joinedWith(Cuboid::of(site.voxel));
            }
        }
    }
    mGrid = gridAround(objects);
    const VoxelBlock prices = pricesOf(readColours(frame).voxels());
    const bool isSeries = mVolume.layout().frames > 1;
    const Raster<float> typicality =
        isSeries ? download(mBackend, stackedPlanes(prices.voxels().planes(6))) : Raster<float>();
    const VoxelBlock distances = startingDistances(frame, typicality);
    extendPaths(distances.voxels(), prices.voxels());
    mLeads.reshape(mBackend, mGrid.cells.extent(), static_cast<int>(mLabels.size()));
    runOnVoxels(mBackend, PathLeadsJob{distances.voxels(), mScene.surround, reachInCells(), mLeads.voxels()},
                mGrid.cells.extent());
    if (isSeries) {
        carryOn(frame, typicality);
    }
    mFrame = frame;
}

bool Whereabouts::advanceTo(int frame) {
    if (mFrame != frame) {
        solveFrame(std::clamp(frame, mCarried.begin()->first, mCarried.rbegin()->first));
    }
    return mFrame == frame;
}

void Whereabouts::addTo(const FloatVoxels& odds, const Cuboid& cuboid, const FloatVoxels& colours) const {
    const int cell = 1 << (mGrid.level - mLevel);
    const Extent cells{cell, cell, mGrid.slicesApart};
    std::array<float, 3> origin{};
    std::array<float, 3> step{};
    for (int axis = 0; axis < 3; ++axis) {
        step[axis] = 1 / static_cast<float>(cells[axis]);
        origin[axis] =
            (static_cast<float>(cuboid.begin[axis] - mGrid.cells.begin[axis] * cells[axis]) + 0.5F) *
                step[axis] -
            0.5F;
    }
    runOnVoxels(mBackend,
                AddWhereaboutsJob{mLeads.voxels(),
                                  axisFloats(origin),
                                  axisFloats(step),
                                  mScene.surround,
                                  colours,
                                  {mKernels.view()},
                                  looksGain,
                                  odds},
                odds.extent);
}

} // namespace daub
