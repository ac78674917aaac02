#pragma once

#include "engine/data/planes.h"

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

namespace daub {

/// Asks for a raster that will be filled at once. Its pages are then first touched by the threads that fill
/// them.
struct ForOverwrite {};

/// Planes in host memory, with no padding between rows or planes.
template <typename T>
class Raster {
public:
    Raster() = default;
    Raster(ForOverwrite /*tag*/, Size size, int count = 1)
        : mSize(size), mCount(count),
          mValues(size.area() * count > 0 ? new T[size.area() * count] : nullptr) {}
    explicit Raster(Size size, int count = 1, T value = T{}) : Raster(ForOverwrite(), size, count) {
        std::fill_n(mValues.get(), length(), value);
    }
    Raster(const Raster& other) : Raster(ForOverwrite(), other.empty() ? Size() : other.mSize, other.mCount) {
        mSize = other.mSize;
        std::copy_n(other.mValues.get(), length(), mValues.get());
    }
    Raster(Raster&&) noexcept = default;
    Raster& operator=(const Raster& other) {
        *this = Raster(other);
        return *this;
    }
    Raster& operator=(Raster&&) noexcept = default;

    Size size() const { return mSize; }
    int count() const { return mCount; }
    bool empty() const { return !mValues; }

    std::span<T> values() { return {mValues.get(), length()}; }
    std::span<const T> values() const { return {mValues.get(), length()}; }

    Planes<T> view() { return {mValues.get(), mSize, mCount, mSize.width, planeStride()}; }
    Planes<const T> view() const { return {mValues.get(), mSize, mCount, mSize.width, planeStride()}; }

    T& operator()(int x, int y, int plane = 0) { return view()(x, y, plane); }
    const T& operator()(int x, int y, int plane = 0) const { return view()(x, y, plane); }

    bool operator==(const Raster& other) const {
        return mSize == other.mSize && mCount == other.mCount && length() == other.length() &&
               std::equal(mValues.get(), mValues.get() + length(), other.mValues.get());
    }

private:
    std::size_t length() const { return mValues ? mSize.area() * mCount : 0; }
    std::ptrdiff_t planeStride() const { return static_cast<std::ptrdiff_t>(mSize.area()); }

    Size mSize;
    int mCount = 0;
    std::unique_ptr<T[]> mValues;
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
