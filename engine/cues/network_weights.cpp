#include "engine/cues/network_weights.h"

#include "engine/base/error.h"

#include <bit>
#include <cstring>

namespace daub {

static_assert(std::endian::native == std::endian::little);

LayerReader::LayerReader(Backend& backend, std::span<const unsigned char> weights)
    : mBackend(backend), mStored(weights.size() / sizeof(float)),
      mOnDevice(backend, {static_cast<int>(mStored.size()), 1}) {
    std::memcpy(mStored.data(), weights.data(), mStored.size() * sizeof(float));
}

NetworkLayer LayerReader::next(int inputs, int outputs, LayerOutput kind) {
    const std::size_t start = mArranged.size();
    const std::size_t perOutput = static_cast<std::size_t>(inputs) * NetworkLayer::taps;
    const std::size_t biases = start + perOutput * outputs;
    if (biases + outputs > mStored.size()) {
        throw Error("the built-in weights are too few for the network");
    }
    for (int first = 0; first < outputs; first += NetworkLayer::blockSize) {
        const int end = first + NetworkLayer::blockSize;
        for (int output = first; output < end; ++output) {
            mArranged.push_back(mStored[biases + output]);
        }
        for (std::size_t weight = 0; weight < perOutput; ++weight) {
            for (int output = first; output < end; ++output) {
                mArranged.push_back(mStored[start + output * perOutput + weight]);
            }
        }
    }
    return {mOnDevice.view().data + start, inputs, outputs, kind};
}

DeviceRaster<float> LayerReader::finish() {
    if (mArranged.size() != mStored.size()) {
        throw Error("the built-in weights are too many for the network");
    }
    copy(mBackend, rowOf<float>(mArranged), mOnDevice.view());
    return std::move(mOnDevice);
}

} // namespace daub
