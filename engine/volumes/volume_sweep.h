#pragma once

#include "engine/data/soft_labels.h"
#include "engine/volumes/volume_segmenter.h"

namespace daub {

/// Solves every slice of every frame at full size, in short steps. The segmenter is its alone meanwhile.
class VolumeSweep {
public:
    static constexpr std::size_t mostVoxels = 2'000'000'000;

    /// Shares have a `stacked` plane for each label. Throws Error if the result does not fit in memory.
    explicit VolumeSweep(VolumeSegmenter& segmenter, bool withShares = false);

    bool isBusy() const { return mFrame < mSegmenter.inputs().volume->layout().frames; }
    void advance();
    /// Frames that are still to come are 0, and there may be no labels before the first.
    const Result& soFar() const { return mResult; }
    /// Does the rest, and hands the result over.
    Result finish(const Monitor& monitor = unwatched);

private:
    void beginFrame();
    void takeFrame(RegionLabels solved);

    VolumeSegmenter& mSegmenter;
    bool mWithShares;
    int mLevel;
    int mFrame = 0;
    Result mResult;
};

} // namespace daub
