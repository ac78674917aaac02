// The parts of an exact Euclidean distance transform that the back ends share.
#pragma once

#include "engine/data/planes.h"

namespace daub {

/// Stands for the distance along a line that has no stroke.
constexpr int noStroke = 1 << 30;

DAUB_HOST_DEVICE inline bool isStrokeOf(LabelId pixel, LabelId label) {
    return label == unpainted ? pixel != unpainted : pixel == label;
}

/// A row or a column.
template <typename T>
struct Strided {
    T* data;
    std::ptrdiff_t stride;

    DAUB_HOST_DEVICE T& operator[](int i) const { return data[i * stride]; }
};

} // namespace daub
