#pragma once

#include "engine/compute/device_raster.h"
#include "engine/data/label_set.h"
#include "engine/data/label_store.h"

namespace daub {

/// The strokes on the working grid, and at full size, kept in step with a device's copies of them.
/// A working pixel takes the label painted most often in its cell, so thin strokes survive.
class StrokeGrid {
public:
    StrokeGrid(Device& device, Size image, int cell);

    void update(const LabelStore& scribbles);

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
    void takeCells(const LabelMap& labels, LabelPlane working);

    Device& mDevice;
    int mCell;
    LabelStore mScribbles;
    LabelMap mWorking;
    LabelAreas mAreas{};
    Revisions mRevisions{};
    DeviceRaster<LabelId> mWorkingOnDevice;
    DeviceRaster<LabelId> mFullOnDevice;
};

} // namespace daub
