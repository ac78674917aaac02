#pragma once

#include "engine/data/planes.h"

#include <string>

namespace daub {

struct Dense;
struct LayerNorm;
struct Tensors;

/// What the encoders and the linear classifiers are made of. Source and target have one size and row stride.
class TensorKernels {
public:
    virtual ~TensorKernels() = default;

    /// One of the model's arrays where the kernels can read it. A copy is made once, and kept for the whole
    /// process.
    virtual const float* weightsOf(const Tensors& model, const std::string& name) = 0;

    /// The two must not overlap.
    virtual void applyDense(ConstFloatPlanes source, const Dense& layer, FloatPlanes target) = 0;
    /// The two may be the same planes.
    virtual void normalise(ConstFloatPlanes source, const LayerNorm& layer, FloatPlanes target) = 0;
    /// Scaled dot-product attention within each row. A head has 16, 32, 64 or 96 consecutive planes. Keys
    /// and values have one width, and queries and target another. All lie within a half's range.
    virtual void attend(ConstFloatPlanes queries, ConstFloatPlanes keys, ConstFloatPlanes values, int heads,
                        FloatPlanes target) = 0;
};

} // namespace daub
