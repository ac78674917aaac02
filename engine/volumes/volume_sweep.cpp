#include "engine/volumes/volume_sweep.h"

#include "engine/base/error.h"
#include "engine/base/host_memory.h"
#include "engine/compute/formulas/mapping_jobs.h"
#include "engine/data/runs.h"
#include "engine/stages/readout.h"
#include "engine/volumes/resampling.h"

namespace daub {

VolumeSweep::VolumeSweep(VolumeSegmenter& segmenter, bool withShares)
    : mSegmenter(segmenter), mWithShares(withShares), mLevel(segmenter.inputs().level()) {
    const ImageLayout& layout = segmenter.inputs().volume->layout();
    const std::size_t bytesEach =
        6 + (withShares ? 2 * sizeof(float) * segmenter.inputs().labels().size() : 0);
    if (voxelsIn(layout.extent) > std::min(mostVoxels, availableHostBytes() / bytesEach) / layout.frames) {
        throw Error("at " + describe(layout.extent) +
                    (withShares ? " its probabilities do not fit in memory"
                                : " its labels do not fit in memory; write them as OME-TIFF or OME-Zarr"));
    }
    beginFrame();
}

void VolumeSweep::beginFrame() {
    mSegmenter.begin(
        {.region = mSegmenter.inputs().volume->whole(mLevel, mFrame), .withShares = mWithShares});
}

void VolumeSweep::advance() {
    if (mSegmenter.isBusy()) {
        mSegmenter.advance();
        return;
    }
    takeFrame(mSegmenter.take());
    ++mFrame;
    if (isBusy()) {
        beginFrame();
    }
}

void VolumeSweep::takeFrame(RegionLabels solved) {
    const VolumeInputs& inputs = mSegmenter.inputs();
    const ImageLayout& layout = inputs.volume->layout();
    const Extent extent = layout.extent;
    if (mLevel == 0 && layout.frames == 1 && !mWithShares) {
        mResult.labels = std::move(solved.labels);
        return;
    }
    SoftLabels& soft = mResult.soft;
    if (mFrame == 0) {
        mResult.labels = LabelMap(sliceOf(extent), layout.slices());
        soft = {mWithShares ? inputs.labels() : std::vector<LabelId>(),
                Raster<float>({extent.x, extent.y * layout.slices()}, solved.shares.count())};
    }
    for (int z = 0; z < extent.z; ++z) {
        const int slice = mFrame * extent.z + z;
        const LabelPlane target = mResult.labels.view().slice(slice);
        enlargeLabels(solved.labels.view().slice(z), {}, mLevel, {}, target);
        if (!inputs.isKept()) {
            overlayStrokes(inputs.strokes, 0, {}, slice, target);
        }
        if (mWithShares) {
            const Size coarse = solved.labels.size();
            const FloatPlanes shares = soft.shares.view().crop({0, slice * extent.y, extent.x, extent.y});
            const ResampleJob enlarge{
                solved.shares.view().crop({0, z * coarse.height, coarse.width, coarse.height}),
                Placement::ofCells(1 << mLevel).inverse(), shares};
            forEachPixel(Rect{0, 0, extent.x, extent.y}, [&](int x, int y) {
                for (int plane = 0; plane < shares.count; ++plane) {
                    if (inputs.isKept()) {
                        shares(x, y, plane) = soft.ids[plane] == target(x, y) ? 1 : 0;
                    } else {
                        enlarge(x, y, plane);
                    }
                }
            });
            giveLeadTo(target, soft.ids, shares);
        }
    }
}

Result VolumeSweep::finish(const Monitor& monitor) {
    for (; isBusy(); advance()) {
        monitor((mFrame + mSegmenter.shareDone()) / mSegmenter.inputs().volume->layout().frames);
    }
    return std::move(mResult);
}

} // namespace daub
