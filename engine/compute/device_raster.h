#pragma once

#include "engine/base/check.h"
#include "engine/compute/device.h"
#include "engine/data/raster.h"

#include <memory>
#include <utility>

namespace daub {

/// Rows on a device are padded to this many elements, so vector code needs no remainder loops.
constexpr int rowAlignment = 16;

inline std::size_t paddedArea(Size size) {
    return Size{roundUp(size.width, rowAlignment), size.height}.area();
}

template <typename T>
auto asBytes(Planes<T> planes) {
    using Byte = std::conditional_t<std::is_const_v<T>, const std::byte, std::byte>;
    constexpr int bytes = sizeof(T);
    return Planes<Byte>{reinterpret_cast<Byte*>(planes.data),
                        {planes.size.width * bytes, planes.size.height},
                        planes.count,
                        planes.rowStride * bytes,
                        planes.planeStride * bytes};
}

template <typename T>
void copy(Device& device, Planes<const std::type_identity_t<T>> source, Planes<T> target) {
    DAUB_CHECK(source.size.width, <=, target.size.width);
    DAUB_CHECK(source.size.height, <=, target.size.height);
    DAUB_CHECK(source.count, <=, target.count);
    device.copyBytes(asBytes(source), asBytes(target));
}

/// Planes in a device's memory, uninitialised at first. The device must outlive them.
template <typename T>
class DeviceRaster {
public:
    DeviceRaster() = default;
    DeviceRaster(Device& device, Size size, int count = 1) { reshape(device, size, count); }

    /// Keeps the memory, and with an unchanged shape its contents, whenever it is large enough.
    void reshape(Device& device, Size size, int count = 1) {
        const std::ptrdiff_t rowStride = roundUp(size.width, rowAlignment);
        const std::ptrdiff_t planeStride = rowStride * size.height;
        const std::size_t elements = planeStride * count;
        if (elements > mCapacity) {
            *this = {};
            mMemory = {device.allocate(elements * sizeof(T)), Release{&device}};
            mCapacity = elements;
        }
        mView = {static_cast<T*>(mMemory.get()), size, count, rowStride, planeStride};
    }

    bool empty() const { return !mMemory; }
    Size size() const { return mView.size; }
    int count() const { return mView.count; }
    Planes<T> view() { return mView; }
    Planes<const T> view() const { return mView; }

private:
    struct Release {
        Device* device;
        void operator()(void* memory) const { device->release(memory); }
    };

    std::unique_ptr<void, Release> mMemory{nullptr, Release{nullptr}};
    std::size_t mCapacity = 0;
    Planes<T> mView;
};

/// A copy on the device, of planes that are there or on the host.
template <typename T>
DeviceRaster<std::remove_const_t<T>> duplicate(Device& device, Planes<T> source) {
    DeviceRaster<std::remove_const_t<T>> target(device, source.size, source.count);
    copy(device, source, target.view());
    return target;
}

template <typename T>
DeviceRaster<T> upload(Device& device, const Raster<T>& source) {
    return duplicate(device, source.view());
}

template <typename T>
Planes<const T> rowOf(std::span<const T> values) {
    const auto length = static_cast<int>(values.size());
    return {values.data(), {length, 1}, 1, length, length};
}

template <typename T>
DeviceRaster<T> uploadRow(Device& device, std::span<const T> values) {
    return duplicate(device, rowOf(values));
}

template <typename T>
Raster<std::remove_const_t<T>> download(Device& device, Planes<T> source) {
    Raster<std::remove_const_t<T>> target(ForOverwrite(), source.size, source.count);
    copy(device, source, target.view());
    return target;
}

} // namespace daub
