#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/device_raster.h"
#include "engine/compute/formulas/feature_jobs.h"
#include "engine/compute/formulas/mapping_jobs.h"

namespace daub {

/// The texture tolerance is about ten times the colour tolerance, so a grey level then counts as a colour
/// does.
constexpr float greyGain = 10;
/// Signed responses are small differences of grey levels.
constexpr float signedGain = model::windowGain;

/// Fills the feature planes one after another, from values on any grid over the image.
class FeatureWriter {
public:
    FeatureWriter(Backend& backend, int cell, FloatPlanes target)
        : mBackend(backend), mCell(cell), mRemaining(target) {}

    void addScaled(ConstFloatPlanes values, Placement onImage, float gain) {
        const FloatPlanes added = add(values, onImage);
        mBackend.run(LinearJob{added, 0, gain, 0, added}, added.size, added.count);
    }

    /// For energies, which vary in proportion to their size, as the built-in texture channels do.
    void addLogarithm(ConstFloatPlanes values, Placement onImage, float gain,
                      float floor = model::textureFloor) {
        const FloatPlanes added = add(values, onImage);
        mBackend.run(LogarithmJob{added, gain, floor}, added.size, added.count);
    }

private:
    FloatPlanes add(ConstFloatPlanes values, Placement onImage) {
        // Values that are finer than the working grid are averaged first, or most would go unread.
        DeviceRaster<float> averaged;
        if (const auto block = static_cast<int>(mCell / greater(onImage.stepX, onImage.stepY)); block > 1) {
            averaged.reshape(mBackend, values.size.coarsened(block), values.count);
            mBackend.run(BoxAverageJob{values, block, averaged.view()}, averaged.size(), values.count);
            values = averaged.view();
            onImage = Placement::ofCells(block).then(onImage);
        }
        const FloatPlanes added = mRemaining.slice(0, values.count);
        mRemaining = mRemaining.slice(values.count, mRemaining.count - values.count);
        mBackend.run(ResampleJob{values, Placement::ofCells(mCell).then(onImage.inverse()), added},
                     added.size, added.count);
        return added;
    }

    Backend& mBackend;
    int mCell;
    FloatPlanes mRemaining;
};

} // namespace daub
