#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/device_raster.h"

#include <span>

namespace daub {

/// Fisher's linear discriminant on standardised features, whose covariance within the labels gets a ridge.
class Discriminant {
public:
    /// The examples are one row on the back end, and `bounds` part them into two labels or more. The back end
    /// must outlive this object.
    Discriminant(Backend& backend, ConstFloatPlanes examples, std::span<const int> bounds, float ridge);

    /// Each label's lead over its best rival, on a grid of that size. The features are the planes of all the
    /// grids in turn, which span the same area, the finest first.
    DeviceRaster<float> leads(std::span<const ConstFloatPlanes> grids, Size size) const;

private:
    Backend& mBackend;
    DeviceRaster<float> mWeights; ///< A row for each label.
    DeviceRaster<float> mBiases;
    DeviceRaster<float> mGaps;
};

} // namespace daub
