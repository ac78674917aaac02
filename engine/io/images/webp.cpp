// Of an animation, the first frame.
#include "engine/io/files/text.h"
#include "engine/io/images/exif.h"
#include "engine/io/images/image_format.h"
#include "engine/io/images/size_limits.h"

#include <webp/demux.h>

#include <memory>

namespace daub::io {
namespace {

bool isWebp(ByteView file) {
    return asText(file).starts_with("RIFF") && file.size() >= 12 && asText(file).substr(8, 4) == "WEBP";
}

StoredImage decodeWebp(ByteView file) {
    const auto check = [](bool succeeded) {
        if (!succeeded) {
            throw Error("damaged WebP (the file ends too early, or is corrupt)");
        }
    };
    WebPBitstreamFeatures features{};
    check(WebPGetFeatures(file.data(), file.size(), &features) == VP8_STATUS_OK);
    requireRoomFor(features.width, features.height, 3);

    // The decoder of animations reads still pictures too, by default as RGBA.
    const WebPData data{file.data(), file.size()};
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(
        WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
    WebPAnimInfo canvas{};
    std::uint8_t* pixels = nullptr;
    int milliseconds = 0;
    check(decoder && WebPAnimDecoderGetInfo(decoder.get(), &canvas) != 0 &&
          WebPAnimDecoderGetNext(decoder.get(), &pixels, &milliseconds) != 0);

    const Size size{static_cast<int>(canvas.canvas_width), static_cast<int>(canvas.canvas_height)};
    StoredImage stored = blankImage(size, 4, 255);
    for (int y = 0; y < size.height; ++y) {
        storeRow(pixels + std::size_t{4} * size.width * y, 4, stored, y);
    }
    constexpr int losslessFormat = 2;
    stored.lossy = features.format != losslessFormat;
    const auto chunk = [&](const char* name) {
        WebPChunkIterator found{};
        WebPDemuxGetChunk(WebPAnimDecoderGetDemuxer(decoder.get()), name, 1, &found);
        const ByteView contents(found.chunk.bytes, found.chunk.size);
        WebPDemuxReleaseChunkIterator(&found);
        return contents;
    };
    stored.orientation = orientationInExif(chunk("EXIF"));
    stored.details.resolution = resolutionInExif(chunk("EXIF"));
    const ByteView profile = chunk("ICCP");
    stored.details.colourProfile.assign(profile.begin(), profile.end());
    return stored;
}

} // namespace

ImageFormat webpFormat() {
    return {{".webp"}, isWebp, onePage(decodeWebp)};
}

} // namespace daub::io
