#pragma once

#include <span>

namespace daub {

/// The bytes of resources/models/context.bin: for each layer in turn, its weights by output,
/// input, row and column, then its biases, as little-endian floats.
std::span<const unsigned char> trainedWeights();

} // namespace daub
