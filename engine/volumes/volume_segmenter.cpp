#include "engine/volumes/volume_segmenter.h"

#include "engine/base/error.h"
#include "engine/base/wording.h"
#include "engine/volumes/voxel_model.h"
#include "engine/volumes/voxel_solver.h"

#include <utility>

namespace daub {

/// All that lives on the back end.
struct VolumeSegmenter::Work {
    enum class Step { Features, Model, Odds, Iterations };

    Work(const std::shared_ptr<Backend>& used, const Volume& volume)
        : backend(*used), features(backend, volume), completer(used, volume), solver(backend) {}

    /// A share of a block that takes a moment on the CPU.
    int slicesAtOnce(Extent extent, std::size_t cpuVoxels) const {
        const std::size_t voxels = backend.kind() == BackendKind::Cpu ? cpuVoxels : 128 * cpuVoxels;
        return static_cast<int>(std::max<std::size_t>(voxels / sliceOf(extent).area(), 1));
    }

    void makeFeatures(const VolumeInputs& inputs, VoxelFeatures::Use use) {
        const Region wanted =
            isOnePiece(inputs, solved.level) ? inputs.volume->whole(solved.level, solved.frame) : solved;
        if (features.find(solved) == nullptr) {
            use = wanted == solved ? use : VoxelFeatures::Use::Sight;
            features.release(use);
            const std::size_t needed = bytesToSolve(inputs, wanted.level, wanted.cuboid);
            if (needed > granted && needed > granted + backend.availableBytes()) {
                throw backendError(describe(wanted.cuboid.extent()) + " voxels with " +
                                   counted(inputs.labels().size(), "label") + " need " + inGigabytes(needed) +
                                   " of " + backendName(backend.kind()) + " memory, and " +
                                   inGigabytes(backend.availableBytes()) +
                                   " are free (a smaller --tile needs less)");
            }
            granted = std::max(granted, needed);
            features.bankFor(wanted, use);
        }
    }

    void uploadStrokes(const VolumeInputs& inputs) {
        const auto& [level, frame, cuboid] = solved;
        const Extent extent = cuboid.extent();
        strokes.reshape(backend, stacked(extent));
        backend.zeroBytes(asBytes(strokes.view()));
        const int first = frame * inputs.volume->layout().extent.z + cuboid.begin.z;
        LabelMap slice(sliceOf(extent));
        int last = -1;
        for (const Cuboid& part : inputs.strokes.paintedParts()) {
            if (const int z = part.begin.z - first; z > last && z < extent.z) {
                inputs.strokes.readCoarse(cuboid.area(), level, slice.view(), part.begin.z);
                copy(backend, std::as_const(slice).view(),
                     strokes.view().crop({0, z * extent.y, extent.x, extent.y}));
                last = z;
            }
        }
    }

    /// Returns whether the solver has been started.
    bool addOdds(const VolumeInputs& inputs) {
        const Extent extent = solved.cuboid.extent();
        const FloatVoxels odds = solver.reshape(extent, static_cast<int>(model->labels().size()));
        const VoxelBank& bank = *features.find(solved);
        const Cuboid some{{0, 0, done},
                          {extent.x, extent.y, std::min(done + slicesAtOnce(extent, 1 << 18), extent.z)}};
        model->logOdds(bank, some.relativeTo(Voxel() - solved.cuboid.begin), odds.crop(some));
        done = some.end.z;
        if (done == extent.z) {
            uploadStrokes(inputs);
            VoxelSchedule schedule(inputs.parameters);
            // Position speaks far more firmly than a forest.
            schedule.smoothness *= model->heedsPosition() ? 2.5F : 1;
            solver.start(schedule, axisFloats(inputs.volume->relativeSides(solved.level)), strokes.view(),
                         planeLabelsOf(model->labels()),
                         bank.featuresIn(solved.cuboid).planes(VoxelBank::gradientPlane),
                         static_cast<float>(1.5 * inputs.parameters.energy.eta) /
                             std::max(model->meanGradient(), 1e-6F));
        }
        return done == extent.z;
    }

    void pickInto(RegionLabels& result, const Cuboid& tile) {
        const Extent extent = tile.extent();
        picked.reshape(backend, stacked(extent), result.doubt.empty() ? 1 : 2);
        solver.pick(tile.relativeTo(solved.cuboid.begin), picked.view());
        const Cuboid place = tile.relativeTo(result.region.cuboid.begin);
        for (int plane = 0; plane < picked.count(); ++plane) {
            const LabelPlane source = picked.view().slice(plane);
            copy(backend,
                 ConstLabelPlane{source.data, sliceOf(extent), extent.z, source.rowStride,
                                 source.rowStride * extent.y},
                 (plane == 0 ? result.labels : result.doubt)
                     .view()
                     .slice(place.begin.z, extent.z)
                     .crop(place.area()));
        }
    }

    void copySharesInto(RegionLabels& result, const Cuboid& tile, std::span<const LabelId> ids) const {
        const FloatVoxels source = solver.solution().crop(tile.relativeTo(solved.cuboid.begin));
        const FloatVoxels target = FloatVoxels(result.shares.view(), result.region.cuboid.extent())
                                       .crop(tile.relativeTo(result.region.cuboid.begin));
        const auto slicesOf = [](const FloatVoxels& one) {
            return FloatPlanes{one.data, sliceOf(one.extent), one.extent.z, one.rowStride, one.sliceStride};
        };
        for (int plane = 0; plane < source.count; ++plane) {
            const auto place = static_cast<int>(std::ranges::find(ids, model->labels()[plane]) - ids.begin());
            copy(backend, slicesOf(source.planes(plane)), slicesOf(target.planes(place)));
        }
    }

    Backend& backend;
    VoxelFeatures features;
    SliceCompleter completer;
    std::optional<VoxelModel> model;
    VoxelSolver solver;
    DeviceRaster<LabelId> strokes;
    DeviceRaster<LabelId> picked;
    std::size_t granted = 0;
    Step next = Step::Features;
    Region solved; ///< The tile with its margin.
    int done = 0;  ///< Slices of odds, and then iterations.
};

VolumeSegmenter::VolumeSegmenter(BackendChoice backends)
    : mBackends(std::move(backends)), mBackend(mBackends.preferred) {}

VolumeSegmenter::~VolumeSegmenter() = default;

void VolumeSegmenter::setInputs(VolumeInputs inputs) {
    validate(inputs.parameters);
    if (const auto& volume = inputs.volume;
        volume && (inputs.strokes.size() != sliceOf(volume->layout().extent) ||
                   inputs.strokes.depth() != volume->layout().slices())) {
        throw Error("the strokes do not have the shape of the volume");
    }
    if (inputs.volume != mInputs.volume) {
        mWork.reset();
        mBackend = mBackends.preferred;
        mNotice.clear();
    } else if (mWork && inputs != mInputs) {
        mWork->model.reset();
    }
    mInputs = std::move(inputs);
    mTiles.clear();
}

void VolumeSegmenter::begin(const Request& request) {
    const Region& region = request.region;
    const Extent extent = region.cuboid.extent();
    mRequest = request;
    mResult = {
        region, LabelMap(sliceOf(extent), extent.z),
        LabelMap(sliceOf(extent), request.withDoubt ? extent.z : 0),
        Raster<float>(stacked(extent), request.withShares ? static_cast<int>(mInputs.labels().size()) : 0)};
    mTiles = mInputs.isKept() ? std::vector<Region>() : tilesOf(mInputs, region);
    mTile = 0;
    for (int z = 0; z < extent.z && mInputs.isKept(); ++z) {
        mInputs.kept.readCoarse(region.cuboid.area(), region.level, mResult.labels.view().slice(z),
                                region.frame * mInputs.volume->layout().extent.z + region.cuboid.begin.z + z);
    }
    if (mWork) {
        mWork->next = Work::Step::Features;
    }
}

void VolumeSegmenter::step() {
    using enum Work::Step;
    if (!mWork) {
        mWork = std::make_unique<Work>(mBackend, *mInputs.volume);
    }
    Work& work = *mWork;
    const Region& tile = mTiles[mTile];
    const VoxelSchedule schedule(mInputs.parameters);
    if (work.next == Features) {
        Extent margin = schedule.margin(*mInputs.volume, tile.level);
        margin.z = mRequest.isInSight ? std::min(margin.z, 2) : margin.z;
        work.solved = {tile.level, tile.frame,
                       tile.cuboid.withMargin(margin).clippedTo(mInputs.volume->whole(tile.level).cuboid)};
        work.makeFeatures(mInputs,
                          mRequest.isInSight ? VoxelFeatures::Use::Sight : VoxelFeatures::Use::Passing);
        work.next = Model;
        work.done = 0;
    } else if (work.next == Model) {
        if (!work.model || work.model->level() != tile.level) {
            work.model.emplace(*mBackend, work.features, work.completer, mInputs, tile.level);
        } else if (work.model->prepare(tile.frame)) {
            work.next = Odds;
        }
    } else if (work.next == Odds) {
        if (work.addOdds(mInputs)) {
            work.next = Iterations;
            work.done = 0;
        }
    } else {
        const Extent extent = work.solved.cuboid.extent();
        const int count =
            std::clamp(work.slicesAtOnce(extent, 1 << 22) / extent.z, 1, schedule.iterations - work.done);
        work.solver.iterate(count);
        if ((work.done += count) == schedule.iterations) {
            work.pickInto(mResult, tile.cuboid);
            if (mRequest.withShares) {
                work.copySharesInto(mResult, tile.cuboid, mInputs.labels());
            }
            work.next = Features;
            ++mTile;
        }
    }
}

void VolumeSegmenter::advance() {
    try {
        step();
    } catch (const Error& error) {
        // The tiles so far are on the host, so only this one starts again.
        mWork.reset();
        if (!error.fromBackend() || !mBackends.fallback || mBackend == mBackends.fallback) {
            mTiles.clear();
            throw;
        }
        mNotice = mBackends.fallbackNotice(error);
        mBackend = mBackends.fallback;
    }
}

Progress VolumeSegmenter::progress() const {
    using enum Work::Step;
    Progress progress;
    const Work::Step next = mWork ? mWork->next : Features;
    progress.phase = !isBusy()            ? Phase::Settled
                     : next == Features   ? Phase::Features
                     : next == Iterations ? Phase::Solving
                                          : Phase::Density;
    progress.iterations = mWork && (next == Iterations || !isBusy()) ? mWork->done : 0;
    progress.stopReason = isBusy() ? StopReason::None : StopReason::IterationLimit;
    return progress;
}

RegionLabels VolumeSegmenter::solve(const Request& request, const Monitor& monitor) {
    for (begin(request); isBusy(); advance()) {
        monitor(shareDone());
    }
    return take();
}

bool VolumeSegmenter::heedsPosition() const {
    return mWork && mWork->model && mWork->model->heedsPosition();
}

std::shared_ptr<Device> VolumeSegmenter::device() const {
    return mBackend;
}

} // namespace daub
