// Non-owning views of pixel data. Kernels include this file, so it stays C++17.
#pragma once

#include "engine/base/geometry.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <type_traits>

namespace daub {

/// The user's number for a label, 1 to 255.
using LabelId = std::uint8_t;
constexpr LabelId unpainted = 0;
constexpr int labelIdCount = 256;
/// Pixels per label, indexed by id.
using LabelAreas = std::array<std::uint64_t, labelIdCount>;

struct alignas(4) Rgba {
    std::uint8_t red;
    std::uint8_t green;
    std::uint8_t blue;
    std::uint8_t alpha;

    constexpr bool operator==(const Rgba& other) const {
        return red == other.red && green == other.green && blue == other.blue && alpha == other.alpha;
    }
};

DAUB_HOST_DEVICE inline std::uint8_t nearestByte(float value) {
    return static_cast<std::uint8_t>(rintf(clamped(value, 0.0F, 255.0F)));
}

struct ValueRange {
    float low = 0;
    float high = 1;

    constexpr bool operator==(const ValueRange& other) const {
        return low == other.low && high == other.high;
    }
};

/// Equally sized planes of values, in host or device memory. Strides count elements.
template <typename T>
struct Planes {
    T* data = nullptr;
    Size size;
    int count = 0;
    std::ptrdiff_t rowStride = 0;
    std::ptrdiff_t planeStride = 0;

    DAUB_HOST_DEVICE T* row(int y, int plane = 0) const { return data + plane * planeStride + y * rowStride; }
    DAUB_HOST_DEVICE T& operator()(int x, int y, int plane = 0) const { return row(y, plane)[x]; }

    DAUB_HOST_DEVICE Planes slice(int first, int length = 1) const {
        return {row(0, first), size, length, rowStride, planeStride};
    }
    DAUB_HOST_DEVICE Planes crop(Rect area) const {
        return {row(area.y) + area.x, area.size(), count, rowStride, planeStride};
    }

    template <typename U, typename = std::enable_if_t<std::is_same_v<U, const T> && !std::is_const_v<T>>>
    DAUB_HOST_DEVICE operator Planes<U>() const {
        return {data, size, count, rowStride, planeStride};
    }
};

using FloatPlanes = Planes<float>;
using ConstFloatPlanes = Planes<const float>;
using LabelPlane = Planes<LabelId>;
using ConstLabelPlane = Planes<const LabelId>;

} // namespace daub
