#include "app/python/core/arrays.h"

#include "app/python/core/bindings.h"
#include "cuda/cuda_backend.h"
#include "engine/compute/resident_image.h"
#include "engine/io/arrays/memory_array.h"
#include "engine/io/images/size_limits.h"
#include "engine/volumes/volume_sweep.h"

namespace daub::python {
namespace {

Image imageOnGpu(const Pixels& pixels, const std::shared_ptr<Backend>& backend) {
    const nb::ndarray<nb::ro>& array = pixels.array;
    const auto along = [&](const char* letters) {
        const std::size_t axis = pixels.axes.find_first_of(letters);
        return axis == std::string::npos ? std::pair<std::size_t, std::int64_t>(1, 0)
                                         : std::pair(array.shape(axis), array.stride(axis));
    };
    const auto [width, xStride] = along("X");
    const auto [height, yStride] = along("Y");
    const auto [channels, channelStride] = along("CS");
    io::requireReadableSize(width, height, channels);
    DeviceArray samples{static_cast<const float*>(array.data()),
                        {static_cast<int>(width), static_cast<int>(height)},
                        static_cast<int>(channels),
                        {xStride, yStride, channelStride}};
    if (array.dtype() == nb::dtype<std::uint8_t>()) {
        samples.first = static_cast<const std::uint8_t*>(array.data());
    } else if (array.dtype() == nb::dtype<std::uint16_t>()) {
        samples.first = static_cast<const std::uint16_t*>(array.data());
    } else if (array.dtype() != nb::dtype<float>()) {
        throw Error("that array cannot be read on the GPU");
    }
    const bool isColour = channels == 3 && pixels.axes.find('S') != std::string::npos;
    waitForGpu();
    return residentImage(backend->sibling(), samples, isColour ? ColourModel::Srgb : ColourModel::Channels,
                         {.calibration = pixelSizeOf({.extent = {}, .spacing = pixels.spacing})});
}

} // namespace

std::shared_ptr<const io::ArraySource> Pixels::source() const {
    using Code = nb::dlpack::dtype_code;
    const auto code = static_cast<Code>(array.dtype().code);
    const io::SampleType type{code == Code::Float ? io::SampleKind::Float
                              : code == Code::Int ? io::SampleKind::Signed
                                                  : io::SampleKind::Unsigned,
                              array.dtype().bits};
    if (array.device_type() != nb::device::cpu::value || !io::isConvertible(type)) {
        throw Error("that array cannot be read on the host");
    }
    io::ArrayChunk whole{static_cast<const std::uint8_t*>(array.data()),
                         type,
                         code == Code::Bool ? io::SampleScale() : io::arrayScale(type),
                         {},
                         {array.shape_ptr(), array.shape_ptr() + array.ndim()},
                         {array.stride_ptr(), array.stride_ptr() + array.ndim()}};
    return std::make_shared<const io::ArraySource>(
        "the image",
        std::make_unique<io::MemoryArray>(std::move(whole), std::make_shared<nb::ndarray<nb::ro>>(array),
                                          axes.find('S') != std::string::npos),
        axes);
}

io::LoadedImage Pixels::load(const BackendChoice& backends, bool asVolume) const {
    if (array.device_type() == nb::device::cuda::value && backends.preferred->kind() == BackendKind::Cuda) {
        return {std::make_shared<const Image>(imageOnGpu(*this, backends.preferred)), {}};
    }
    return io::loadArray(source(), spacing, asVolume);
}

void bindArrays(nb::module_& module) {
    using Sides = std::array<double, 3>;
    nb::class_<Pixels>(module, "Pixels")
        .def(
            "__init__",
            [](Pixels* self, nb::ndarray<nb::ro> array, std::string axes, const std::optional<Sides>& sides,
               const std::string& unit) {
                new (self) Pixels{std::move(array), std::move(axes),
                                  sides ? std::optional(Spacing{*sides, unit}) : std::nullopt};
            },
            "array"_a.noconvert(), "axes"_a, "sides"_a.none(), "unit"_a);
    module.attr("LARGEST_PICTURE") = io::largestUntiledSlice;
    module.attr("MOST_VOXELS") = VolumeSweep::mostVoxels;
}

} // namespace daub::python
