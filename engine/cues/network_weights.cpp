#include "engine/cues/network_weights.h"

#include "engine/base/error.h"

#include <bit>
#include <cstring>

namespace daub {

static_assert(std::endian::native == std::endian::little);

LayerReader::LayerReader(Backend& backend, std::span<const unsigned char> weights)
    : mBackend(backend), mStored(weights),
      mArranged(ForOverwrite(), {static_cast<int>(weights.size() / sizeof(float)), 1}),
      mOnDevice(backend, mArranged.size()) {}

NetworkLayer LayerReader::next(int inputs, int outputs, LayerOutput kind) {
    const std::size_t start = mTaken;
    const std::size_t perOutput = static_cast<std::size_t>(inputs) * NetworkLayer::taps;
    const std::size_t biases = start + perOutput * outputs;
    if (biases + outputs > mArranged.values().size()) {
        throw Error("the built-in weights are too few for the network");
    }
    float* next = mArranged.values().data() + start;
    const auto take = [&next, stored = mStored.data()](std::size_t index) {
        std::memcpy(next++, stored + index * sizeof(float), sizeof(float));
    };
    for (int first = 0; first < outputs; first += NetworkLayer::blockSize) {
        for (int output = 0; output < NetworkLayer::blockSize; ++output) {
            take(biases + first + output);
        }
        for (std::size_t weight = 0; weight < perOutput; ++weight) {
            for (int output = 0; output < NetworkLayer::blockSize; ++output) {
                take(start + (first + output) * perOutput + weight);
            }
        }
    }
    mTaken = biases + outputs;
    return {mOnDevice.view().data + start, inputs, outputs, kind};
}

DeviceRaster<float> LayerReader::finish() {
    if (mTaken != mArranged.values().size()) {
        throw Error("the built-in weights are too many for the network");
    }
    copy(mBackend, mArranged.view(), mOnDevice.view());
    return std::move(mOnDevice);
}

} // namespace daub
