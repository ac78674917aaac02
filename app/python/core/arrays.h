// Arrays on their way in and out.
#pragma once

#include "app/python/core/calls.h"
#include "engine/compute/backend_choice.h"
#include "engine/io/arrays/array_source.h"
#include "engine/io/project/project_images.h"

#include <nanobind/ndarray.h>

namespace daub::python {

template <typename T, int Dimensions>
using HostArray = nb::ndarray<const T, nb::ndim<Dimensions>, nb::c_contig, nb::device::cpu>;
template <typename T>
using NumpyArray = nb::ndarray<nb::numpy, T>;

/// The caller's image, with what its axes mean. An axis S holds colours, and C measurements.
struct Pixels {
    nb::ndarray<nb::ro> array;
    std::string axes;
    std::optional<Spacing> spacing;

    /// It must be on the host.
    std::shared_ptr<const io::ArraySource> source() const;
    /// One on the GPU must be a picture, of uint8, uint16 or float32.
    io::LoadedImage load(const BackendChoice& backends, bool asVolume) const;
};

/// Of shape (planes, height, width), without a copy.
template <typename T>
NumpyArray<T> numpyOf(Raster<T> raster) {
    auto* owned = new Raster<T>(std::move(raster));
    const nb::capsule owner(owned, [](void* held) noexcept { delete static_cast<Raster<T>*>(held); });
    const std::vector<std::size_t> shape = io::shapeOf(owned->size(), owned->count(), 3);
    return {owned->values().data(), shape.size(), shape.data(), owner};
}

template <typename T>
Planes<const T> planesOf(const HostArray<T, 3>& array) {
    const Size size{static_cast<int>(array.shape(2)), static_cast<int>(array.shape(1))};
    return {array.data(), size, static_cast<int>(array.shape(0)), size.width,
            static_cast<std::ptrdiff_t>(size.area())};
}

template <typename T>
Raster<T> rasterOf(const HostArray<T, 3>& array) {
    const Planes<const T> planes = planesOf<T>(array);
    Raster<T> raster(planes.size, planes.count);
    copyPixels(planes, raster.view());
    return raster;
}

inline nb::bytes pythonBytes(io::ByteView bytes) {
    return nb::bytes(bytes.data(), bytes.size());
}

inline io::Bytes engineBytes(const nb::bytes& bytes) {
    const auto* first = static_cast<const std::uint8_t*>(bytes.data());
    return {first, first + bytes.size()};
}

} // namespace daub::python
