// Of an animation, the first frame.
#include "engine/io/files/text.h"
#include "engine/io/images/image_format.h"

#include <gif_lib.h>

namespace daub::io {
namespace {

bool isGif(ByteView file) {
    return asText(file).starts_with("GIF87a") || asText(file).starts_with("GIF89a");
}

int takeGifBytes(GifFileType* gif, GifByteType* target, int wanted) {
    ByteView& rest = *static_cast<ByteView*>(gif->UserData);
    const ByteView taken = rest.first(std::min<std::size_t>(wanted, rest.size()));
    std::ranges::copy(taken, target);
    rest = rest.subspan(taken.size());
    return static_cast<int>(taken.size());
}

StoredImage decodeGif(ByteView file) {
    int problem = D_GIF_ERR_NO_IMAG_DSCR;
    const std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif(
        DGifOpen(&file, takeGifBytes, &problem), [](GifFileType* open) { DGifCloseFile(open, nullptr); });
    const auto require = [&](bool succeeded) {
        if (!succeeded) {
            const char* cause = GifErrorString(gif ? gif->Error : problem);
            throw Error(std::string("damaged GIF (") + (cause != nullptr ? cause : "it has no picture") +
                        ")");
        }
    };
    require(gif && gif->SWidth > 0 && gif->SHeight > 0);
    StoredImage stored = blankImage({gif->SWidth, gif->SHeight}, 4, 255);
    require(DGifSlurp(gif.get()) == GIF_OK && gif->ImageCount > 0);
    const GifImageDesc& frame = gif->SavedImages->ImageDesc;
    const ColorMapObject* colours = frame.ColorMap != nullptr ? frame.ColorMap : gif->SColorMap;
    require(colours != nullptr);
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif.get(), 0, &control);
    const int ground = control.TransparentColor >= 0 ? control.TransparentColor : gif->SBackGroundColor;

    std::vector<Rgba> row(gif->SWidth);
    for (int y = 0; y < gif->SHeight; ++y) {
        for (int x = 0; x < gif->SWidth; ++x) {
            const Point inFrame{x - frame.Left, y - frame.Top};
            const int index =
                Size{frame.Width, frame.Height}.contains(inFrame)
                    ? gif->SavedImages
                          ->RasterBits[static_cast<std::size_t>(inFrame.y) * frame.Width + inFrame.x]
                    : ground;
            const auto [red, green, blue] =
                index < colours->ColorCount ? colours->Colors[index] : GifColorType{};
            row[x] = {red, green, blue,
                      static_cast<std::uint8_t>(index == control.TransparentColor ? 0 : 255)};
        }
        storeRow(reinterpret_cast<const std::uint8_t*>(row.data()), 4, stored, y);
    }
    return stored;
}

} // namespace

ImageFormat gifFormat() {
    return {{}, isGif, onePage(decodeGif)};
}

} // namespace daub::io
