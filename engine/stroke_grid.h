#pragma once

#include "engine/device_raster.h"
#include "engine/label_set.h"
#include "engine/scribbles.h"

namespace daub {

/// The strokes on the working grid, and at full size, kept in step with a device's copies of them.
/// A working pixel takes the label painted most often in its cell, so thin strokes survive.
class StrokeGrid {
public:
    StrokeGrid(Device& device, Size image, int cell);

    /// Returns the labels whose pixels on the working grid changed.
    LabelSet update(const Scribbles& scribbles);

    /// The ids on the working grid, ascending.
    std::vector<LabelId> labels() const;
    const LabelMap& working() const { return mWorking; }
    ConstLabelPlane workingOnDevice() const { return mWorkingOnDevice.view(); }
    /// Empty if the working grid is the image's own.
    ConstLabelPlane fullOnDevice() const { return mFullOnDevice.view(); }

private:
    void updateCells(Rect cells, LabelSet& changed);

    Device& mDevice;
    int mCell;
    Scribbles mScribbles;
    LabelMap mWorking;
    LabelAreas mAreas{};
    DeviceRaster<LabelId> mWorkingOnDevice;
    DeviceRaster<LabelId> mFullOnDevice;
};

} // namespace daub
