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
    require(gif != nullptr);
    GraphicsControlBlock control{
        .DisposalMode = 0, .UserInputFlag = false, .DelayTime = 0, .TransparentColor = NO_TRANSPARENT_COLOR};
    for (GifRecordType record{};
         require(DGifGetRecordType(gif.get(), &record) == GIF_OK), record == EXTENSION_RECORD_TYPE;) {
        int code = 0;
        GifByteType* block = nullptr;
        require(DGifGetExtension(gif.get(), &code, &block) == GIF_OK);
        if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr) {
            DGifExtensionToGCB(block[0], block + 1, &control);
        }
        while (block != nullptr) {
            require(DGifGetExtensionNext(gif.get(), &block) == GIF_OK);
        }
    }
    const GifImageDesc& frame = gif->Image;
    require(DGifGetImageDesc(gif.get()) == GIF_OK && frame.Width > 0 && frame.Height > 0);
    const ColorMapObject* colours = frame.ColorMap != nullptr ? frame.ColorMap : gif->SColorMap;
    require(colours != nullptr);
    const Size size{gif->SWidth > 0 ? gif->SWidth : frame.Width,
                    gif->SHeight > 0 ? gif->SHeight : frame.Height};
    StoredImage stored = blankImage(size, 4, 255);
    Raster<std::uint8_t> indices = blankIndexedImage({frame.Width, frame.Height}, {}).indices;
    const std::vector<std::pair<int, int>> interlaced{{0, 8}, {4, 8}, {2, 4}, {1, 2}};
    for (const auto& [first, step] : frame.Interlace ? interlaced : std::vector{std::pair(0, 1)}) {
        for (int y = first; y < frame.Height; y += step) {
            require(DGifGetLine(gif.get(), indices.view().row(y), frame.Width) == GIF_OK);
        }
    }
    const int ground = control.TransparentColor >= 0 ? control.TransparentColor : gif->SBackGroundColor;

    std::vector<Rgba> row(size.width);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const Point inFrame{x - frame.Left, y - frame.Top};
            const int index = indices.size().contains(inFrame) ? indices(inFrame.x, inFrame.y) : ground;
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
