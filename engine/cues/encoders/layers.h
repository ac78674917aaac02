#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/device_raster.h"
#include "engine/compute/formulas/dense.h"
#include "engine/data/tensors.h"

namespace daub {

/// A row for each sequence, and a plane for each channel.
using Tokens = DeviceRaster<float>;

/// A square of tokens as a grid, and back. The side must need no padding.
template <typename T>
Planes<T> asSquare(Planes<T> tokens, int side) {
    return {tokens.data, {side, side}, tokens.count, side, tokens.planeStride};
}

template <typename T>
Planes<T> asRow(Planes<T> square) {
    const auto length = static_cast<int>(square.size.area());
    return {square.data, {length, 1}, square.count, length, square.planeStride};
}

/// Runs a pretrained model's layers by name.
class Layers {
public:
    /// Both must outlive this object.
    Layers(Backend& used, const Tensors& weights) : backend(used), tensors(weights) {}

    const float* onBackend(const std::string& name) { return backend.weightsOf(tensors, name); }
    Tokens dense(const std::string& name, ConstFloatPlanes source, DenseOutput output = DenseOutput::Plain);
    void addDense(const std::string& name, ConstFloatPlanes source, FloatPlanes target,
                  const float* gains = nullptr);
    Tokens normalised(const std::string& name, ConstFloatPlanes source, float epsilon = 1e-6F);
    Tokens attention(ConstFloatPlanes queries, ConstFloatPlanes keys, ConstFloatPlanes values, int heads);
    /// `spare` tokens of zeros follow the picture's.
    Tokens patches(ConstFloatPlanes picture, int patch, int stride, int spare = 0);
    Tokens sum(ConstFloatPlanes first, ConstFloatPlanes second);

    Backend& backend;
    const Tensors& tensors;
};

} // namespace daub
