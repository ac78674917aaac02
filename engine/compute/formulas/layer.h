// What the back ends need to know of the context stage's network.
#pragma once

#include "engine/data/planes.h"

#include <cmath>

namespace daub {

/// Several channels for each label. A channel's planes lie together, so that it can be sliced out.
struct Channels {
    FloatPlanes planes;
    int labels = 0;

    DAUB_HOST_DEVICE float& operator()(int x, int y, int channel, int label) const {
        return planes(x, y, channel * labels + label);
    }
    DAUB_HOST_DEVICE FloatPlanes slice(int first, int length = 1) const {
        return planes.slice(first * labels, length * labels);
    }
    DAUB_HOST_DEVICE Channels from(int first) const {
        return {slice(first, planes.count / labels - first), labels};
    }
};

enum class LayerOutput { Plain, Rectified, AddedToTarget };

/// A 3 x 3 correlation with a bias, the same for each label, with zeros outside the grid.
struct NetworkLayer {
    static constexpr int taps = 9;
    /// The outputs are a multiple of this.
    static constexpr int blockSize = 8;

    /// For each block of outputs: its biases, then a block of weights for each input and tap.
    const float* values = nullptr;
    int inputs = 0;
    int outputs = 0;
    LayerOutput output = LayerOutput::Plain;
    int wanted = outputs; ///< The planes of later outputs may be left as they are.

    DAUB_HOST_DEVICE int blockLength() const { return (1 + inputs * taps) * blockSize; }
    DAUB_HOST_DEVICE const float* block(int index) const { return values + index * blockLength(); }
};

/// A layer's inputs: each label's own channels, laid out as in Channels, then any that all labels share.
struct LayerInputs {
    ConstFloatPlanes own;
    ConstFloatPlanes shared = {};

    DAUB_HOST_DEVICE ConstFloatPlanes plane(int input, int label, int labels) const {
        const int index = input * labels + label;
        return index < own.count ? own.slice(index) : shared.slice(input - own.count / labels);
    }
};

/// The weight of a vote is (scale / (1 + min(d^2, farthest) / 32))^16. Near zero that is a Gaussian of d, but
/// it needs no exponential, and with this scale it stays well within a float's range.
namespace affinity {
constexpr float farthest = 4000;
constexpr float scale = 16;
constexpr int squarings = 4;
constexpr float spread = 32;
} // namespace affinity

/// From -1 to 1, and 1/2 at `half`.
DAUB_HOST_DEVICE inline float squashed(float value, float half) {
    return value / (fabsf(value) + half);
}

} // namespace daub
