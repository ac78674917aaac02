#pragma once

#include "engine/data/planes.h"

namespace daub {

struct Dense;
struct LayerNorm;

/// What the encoders and the linear classifiers are made of. Source and target have one size and row stride.
class TensorKernels {
public:
    virtual ~TensorKernels() = default;

    /// The two must not overlap.
    virtual void applyDense(ConstFloatPlanes source, const Dense& layer, FloatPlanes target) = 0;
    /// The two may be the same planes.
    virtual void normalise(ConstFloatPlanes source, const LayerNorm& layer, FloatPlanes target) = 0;
    /// Scaled dot-product attention within each row. A head has 16, 32, 64 or 96 consecutive planes. Keys
    /// and values have one width, and queries and target another.
    virtual void attend(ConstFloatPlanes queries, ConstFloatPlanes keys, ConstFloatPlanes values, int heads,
                        FloatPlanes target) = 0;
};

} // namespace daub
