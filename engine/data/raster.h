#pragma once

#include "engine/data/planes.h"

#include <algorithm>
#include <span>
#include <vector>

namespace daub {

/// Planes in host memory, with no padding between rows or planes.
template <typename T>
class Raster {
public:
    Raster() = default;
    explicit Raster(Size size, int count = 1, T value = T{})
        : mSize(size), mCount(count), mValues(size.area() * count, value) {}

    Size size() const { return mSize; }
    int count() const { return mCount; }
    bool empty() const { return mValues.empty(); }

    std::span<T> values() { return mValues; }
    std::span<const T> values() const { return mValues; }

    Planes<T> view() { return {mValues.data(), mSize, mCount, mSize.width, planeStride()}; }
    Planes<const T> view() const { return {mValues.data(), mSize, mCount, mSize.width, planeStride()}; }

    T& operator()(int x, int y, int plane = 0) { return view()(x, y, plane); }
    const T& operator()(int x, int y, int plane = 0) const { return view()(x, y, plane); }

    bool operator==(const Raster&) const = default;

private:
    std::ptrdiff_t planeStride() const { return static_cast<std::ptrdiff_t>(mSize.area()); }

    Size mSize;
    int mCount = 0;
    std::vector<T> mValues;
};

/// Between planes in host memory.
template <typename T>
void copyPixels(Planes<const std::type_identity_t<T>> source, Planes<T> target) {
    for (int plane = 0; plane < source.count; ++plane) {
        for (int y = 0; y < source.size.height; ++y) {
            std::copy_n(source.row(y, plane), source.size.width, target.row(y, plane));
        }
    }
}

template <typename T>
Raster<T> cropped(const Raster<T>& whole, Rect area) {
    Raster<T> part(area.size(), whole.count());
    copyPixels(whole.view().crop(area), part.view());
    return part;
}

using LabelMap = Raster<LabelId>;

} // namespace daub
