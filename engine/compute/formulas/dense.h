// The layers of transformers, whose tokens are pixels and whose channels are planes.
#pragma once

#include "engine/data/planes.h"

#include <cmath>
#include <cstdint>

namespace daub {

enum class DenseOutput { Plain, Rectified, Gelu, AddedToTarget };

/// Mixes planes: each output is (weights . inputs + bias) * gain. All of it is in the back end's memory.
struct Dense {
    const float* weights = nullptr; ///< A row for each output.
    std::ptrdiff_t rowStride = 0;
    const float* biases = nullptr; ///< May be null, and so may the gains.
    const float* gains = nullptr;
    DenseOutput output = DenseOutput::Plain;
    bool isModerate = false; ///< Whether all weights and inputs lie within a half's range of 65,504.

    DAUB_HOST_DEVICE float biasOf(int index) const { return biases != nullptr ? biases[index] : 0; }
    DAUB_HOST_DEVICE float gainOf(int index) const { return gains != nullptr ? gains[index] : 1; }
    DAUB_HOST_DEVICE float activated(float value) const;
    /// Turns the weighted sum of the inputs into the output of that index.
    DAUB_HOST_DEVICE void write(float sum, int index, float& target) const {
        target = activated((sum + biasOf(index)) * gainOf(index)) +
                 (output == DenseOutput::AddedToTarget ? target : 0);
    }
};

/// Standardises each pixel over the planes, then scales and shifts each plane.
struct LayerNorm {
    const float* gains = nullptr;
    const float* biases = nullptr;
    float epsilon = 0;
};

/// Abramowitz and Stegun, 7.1.28: erfc(x) is a polynomial to the power of -16, within 3e-7.
/// Unlike the library's erf, it is plain arithmetic, which vectorises.
constexpr int erfcTermCount = 7;

/// The highest power's comes first.
DAUB_HOST_DEVICE constexpr float erfcTerm(int index) {
    constexpr float terms[erfcTermCount] = {
        0.0000430638F, 0.0002765672F, 0.0001520143F, 0.0092705272F, 0.0422820123F, 0.0705230784F, 1};
    return terms[index];
}

constexpr float rootOfHalf = 0.70710678F;
/// Beyond this, erfc is zero to a float's precision.
constexpr float erfcReach = 5;

DAUB_HOST_DEVICE inline float gelu(float value) {
    const float x = lesser(fabsf(value) * rootOfHalf, float{erfcReach});
    float power = 0;
    for (int term = 0; term < erfcTermCount; ++term) {
        power = power * x + erfcTerm(term);
    }
    power *= power;
    power *= power;
    power *= power;
    power *= power;
    return greater(value, 0.0F) - 0.5F * fabsf(value) / power;
}

DAUB_HOST_DEVICE inline float Dense::activated(float value) const {
    return output == DenseOutput::Rectified ? greater(value, 0.0F)
           : output == DenseOutput::Gelu    ? gelu(value)
                                            : value;
}

} // namespace daub
