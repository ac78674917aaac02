#include "app/api/views.h"

#include "engine/io/files/file.h"
#include "engine/io/images/samples.h"
#include "engine/io/images/size_limits.h"
#include "engine/io/images/stored_image.h"

#include <algorithm>
#include <cmath>

namespace daub {
namespace {

io::SampleType storedTypeOf(SampleType type) {
    switch (type) {
    case SampleType::UInt8:
        return io::sampleTypeOf<std::uint8_t>;
    case SampleType::UInt16:
        return io::sampleTypeOf<std::uint16_t>;
    case SampleType::Float32:
        return io::sampleTypeOf<float>;
    }
    throw Error("there is no sample type " + std::to_string(static_cast<int>(type)));
}

std::ptrdiff_t rowStrideOf(const std::string& subject, const void* data, std::ptrdiff_t given,
                           std::ptrdiff_t needed) {
    if (data == nullptr) {
        throw Error("the data of " + subject + " is null");
    }
    if (given != 0 && given > -needed && given < needed) {
        throw Error("rowBytes is " + std::to_string(given) + ", but a row of " + subject + " takes " +
                    std::to_string(needed) + " bytes");
    }
    return given == 0 ? needed : given;
}

void requireSensible(const ImageView& view) {
    if (view.width < 1 || view.height < 1) {
        throw Error("the image is " + describe(Size{view.width, view.height}) + ", so it has no pixels");
    }
    if (view.channels < 1) {
        throw Error("the image has " + std::to_string(view.channels) + " channels");
    }
    if (view.kind != ChannelKind::Measurements && (view.channels == 2 || view.channels > 4)) {
        throw Error("a picture has 1, 3 or 4 channels; for " + std::to_string(view.channels) +
                    ", use ChannelKind::Measurements");
    }
    withContext("cannot take the image",
                [&] { io::requireReadableSize(view.width, view.height, view.channels); });
}

io::StoredImage storedImageOf(const ImageView& view) {
    requireSensible(view);
    const io::SampleType type = storedTypeOf(view.type);
    const std::ptrdiff_t sampleBytes = type.bits / 8;
    const std::ptrdiff_t stride =
        rowStrideOf("the image", view.data, view.rowBytes, sampleBytes * view.channels * view.width);
    try {
        io::requireRoomFor(view.width, view.height, view.channels);
    } catch (const Error& error) {
        throw backendError(std::string("cannot take the image: ") + error.what());
    }

    const io::SampleScale scale = io::fullScale(type);
    io::StoredImage stored{.samples = Raster<float>({view.width, view.height}, view.channels),
                           .isColour = view.kind != ChannelKind::Measurements,
                           .details = {.fullScale = scale.one}};
    const bool blueFirst = view.kind == ChannelKind::Bgr && view.channels >= 3;
    for (int y = 0; y < view.height; ++y) {
        const std::uint8_t* row = static_cast<const std::uint8_t*>(view.data) + y * stride;
        for (int channel = 0; channel < view.channels; ++channel) {
            const int plane = blueFirst && channel < 3 ? 2 - channel : channel;
            io::convertSamples(row + channel * sampleBytes, type, view.channels, scale,
                               std::span(stored.samples.view().row(y, plane), view.width));
        }
    }
    if (stored.isColour && view.channels == 4) {
        io::takeLastPlaneAsAlpha(stored);
    }
    return stored;
}

} // namespace

Image imageOf(const ImageView& view) {
    return io::imageFrom(storedImageOf(view));
}

Volume volumeOf(const VolumeView& view) {
    if (view.depth < 1 ||
        !std::ranges::all_of(view.spacing, [](double side) { return std::isnormal(side) && side > 0; })) {
        throw Error("a volume's depth and spacing must be positive");
    }
    ImageView slice = view.slice;
    const io::StoredImage first = storedImageOf(slice);
    const int channels = first.samples.count();
    withContext("cannot take the volume", [&] {
        io::requireReadableSize(slice.width, slice.height, std::size_t{1} * channels * view.depth);
    });
    const std::ptrdiff_t rowBytes = slice.rowBytes != 0 ? std::abs(slice.rowBytes)
                                                        : std::ptrdiff_t{storedTypeOf(slice.type).bits / 8} *
                                                              slice.channels * slice.width;
    const Extent extent{slice.width, slice.height, view.depth};
    Raster<float> samples(stacked(extent), channels);
    for (int z = 0; z < view.depth; ++z) {
        slice.data = static_cast<const std::uint8_t*>(view.slice.data) +
                     z * (view.sliceBytes != 0 ? view.sliceBytes : rowBytes * slice.height);
        copyPixels(storedImageOf(slice).samples.view(),
                   samples.view().crop({0, z * slice.height, slice.width, slice.height}));
    }
    return {{.extent = extent,
             .channels = channels,
             .isColour = first.isColour && channels == 3,
             .fullScale = first.details.fullScale,
             .spacing = Spacing{{view.spacing[0], view.spacing[1], view.spacing[2]}}},
            std::move(samples)};
}

ConstLabelPlane planeOf(const StrokeView& view, Size imageSize) {
    if (const Size size{view.width, view.height}; size != imageSize) {
        throw Error("the strokes are " + describe(size) + " but the image is " + describe(imageSize));
    }
    return {view.data, imageSize, 1, rowStrideOf("the strokes", view.data, view.rowBytes, view.width), 0};
}

} // namespace daub
