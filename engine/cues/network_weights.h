#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/device_raster.h"
#include "engine/compute/formulas/layer.h"

#include <span>

namespace daub {

/// The files of resources/models/, built in: little-endian floats, as PyTorch lists each layer's kernels and
/// biases.
std::span<const unsigned char> contextWeights();
std::span<const unsigned char> fusionWeights();
std::span<const unsigned char> objectsWeights();

/// Takes the layers from such weights one by one, and puts them on a back end in the order that it reads
/// them.
class LayerReader {
public:
    LayerReader(Backend& backend, std::span<const unsigned char> weights);

    NetworkLayer next(int inputs, int outputs, LayerOutput kind = LayerOutput::Rectified);
    /// The memory that the layers point into. They can be used only after this.
    DeviceRaster<float> finish();

private:
    Backend& mBackend;
    std::span<const unsigned char> mStored;
    Raster<float> mArranged;
    std::size_t mTaken = 0;
    DeviceRaster<float> mOnDevice;
};

} // namespace daub
