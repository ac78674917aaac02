#pragma once

#include "engine/compute/device_raster.h"
#include "engine/data/label_set.h"
#include "engine/data/label_store.h"
#include "engine/data/strokes.h"

namespace daub {

/// The strokes on the working grid, and at full size, kept in step with a device's copies of them.
/// A working pixel takes the label painted most often in its cell, so thin strokes survive.
class StrokeGrid {
public:
    StrokeGrid(Device& device, Size image, int cell);

    void update(const LabelStore& scribbles);

    /// From now on, each label appears on the working grid as its stand-in. At first that is itself.
    using StandIns = std::array<LabelId, labelIdCount>;
    void substitute(const StandIns& standIns);
    static StandIns themselves();
    /// The working grid without stand-ins.
    const LabelMap& painted() const { return mPainted; }
    /// A label's strokes on that grid.
    const std::vector<Stroke>& strokesOf(LabelId label) const { return mStrokes[label]; }
    /// The labels that appear as that id.
    std::vector<LabelId> standingAs(LabelId id) const;

    /// For each label, a number that grows when its pixels on the working grid change.
    using Revisions = std::array<std::uint64_t, labelIdCount>;
    const Revisions& revisions() const { return mRevisions; }

    /// The ids on the working grid, ascending.
    std::vector<LabelId> labels() const;
    const LabelMap& working() const { return mWorking; }
    ConstLabelPlane workingOnDevice() const { return mWorkingOnDevice.view(); }
    /// Empty if the working grid is the image's own.
    ConstLabelPlane fullOnDevice() const { return mFullOnDevice.view(); }

private:
    /// Adds the labels that gain or lose a cell to `edited`.
    void takeCells(const LabelMap& labels, Rect cells, LabelSet& edited);

    Device& mDevice;
    int mCell;
    LabelStore mScribbles;
    StandIns mStandIns = themselves();
    LabelMap mPainted;
    LabelMap mWorking;
    std::array<std::vector<Stroke>, labelIdCount> mStrokes;
    Revisions mRevisions{};
    DeviceRaster<LabelId> mWorkingOnDevice;
    DeviceRaster<LabelId> mFullOnDevice;
};

} // namespace daub
