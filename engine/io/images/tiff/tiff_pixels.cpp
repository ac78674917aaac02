#include "engine/io/images/tiff/tiff_pixels.h"

#include "engine/io/files/text.h"
#include "engine/io/images/size_limits.h"

#include <algorithm>

namespace daub::io {
namespace {

/// A page, and the strips or tiles that it is cut into.
struct TiffChunks {
    Size page;
    Size chunk;
    bool tiled;
    tmsize_t bytes; ///< Of a whole chunk, once decoded.
};

/// Checks all that the header can show, so that a small file cannot ask for much memory by mistake.
TiffChunks chunksOf(const TiffHandle& tiff, const std::optional<Rect>& area) {
    const auto width = tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
    const auto height = tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    const std::size_t samples = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    requireRoomFor(area ? area->width : width, area ? area->height : height, samples);
    if (tiff.field<std::uint32_t>(TIFFTAG_IMAGEDEPTH) > 1) {
        throw Error("a TIFF with several slices in one page is not supported");
    }
    const bool tiled = TIFFIsTiled(tiff.get()) != 0;
    const auto chunkWidth = tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : width;
    const auto chunkHeight = tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH)
                                   : std::min(height, tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP));
    const tmsize_t bytes = tiled ? TIFFTileSize(tiff.get()) : TIFFStripSize(tiff.get());
    tiff.check(bytes > 0 && std::min({width, height, chunkWidth, chunkHeight}) > 0);
    constexpr std::size_t mostSpareBytes = 256 << 20;
    if (static_cast<std::size_t>(bytes) > mostSpareBytes + sizeof(double) * samples * width * height) {
        throw Error("damaged TIFF (its tiles are far larger than the image)");
    }
    requireReadableSize(chunkWidth, chunkHeight, 1);
    requireFreeMemory("a strip or tile of it", bytes);

    const std::uint32_t count = tiled ? TIFFNumberOfTiles(tiff.get()) : TIFFNumberOfStrips(tiff.get());
    for (std::uint32_t index = 0; index < count && !area; ++index) {
        const std::uint64_t length = TIFFGetStrileByteCount(tiff.get(), index);
        if (length > tiff.fileSize() || TIFFGetStrileOffset(tiff.get(), index) > tiff.fileSize() - length) {
            throw Error("damaged TIFF (the file ends too early)");
        }
    }
    return {{static_cast<int>(width), static_cast<int>(height)},
            {static_cast<int>(chunkWidth), static_cast<int>(chunkHeight)},
            tiled,
            bytes};
}

/// Depths such as 1 and 12 bits are packed without gaps, the highest bit first.
void unpackBits(const std::uint8_t* row, SampleType type, std::span<std::int32_t> target) {
    std::uint32_t window = 0;
    int available = 0;
    for (std::int32_t& value : target) {
        for (; available < type.bits; available += 8) {
            window = window << 8 | *row++;
        }
        available -= type.bits;
        value = static_cast<std::int32_t>(window >> available & ((1U << type.bits) - 1));
        if (type.kind == SampleKind::Signed && value >> (type.bits - 1) != 0) {
            value -= 1 << type.bits;
        }
    }
}

/// Spreads rows of interleaved samples, from column `left` on, over the target's planes.
template <typename T>
void spreadChunk(ByteView chunk, std::size_t rowBytes, int left, SampleType type,
                 std::span<const SampleScale> scales, Planes<T> target) {
    const auto width = static_cast<std::size_t>(target.size.width);
    const bool packed = !isConvertible(type);
    const SampleType rowType = packed ? sampleTypeOf<std::int32_t> : type;
    std::vector<std::int32_t> unpacked(packed ? (left + width) * target.count : 0);
    for (int y = 0; y < target.size.height; ++y) {
        const std::uint8_t* row = &chunk[y * rowBytes];
        if (packed) {
            unpackBits(row, type, unpacked);
            row = reinterpret_cast<const std::uint8_t*>(unpacked.data());
        }
        for (int sample = 0; sample < target.count; ++sample) {
            convertSamples(row + (std::ptrdiff_t{left} * target.count + sample) * (rowType.bits / 8), rowType,
                           target.count, scales[sample], std::span(target.row(y, sample), width));
        }
    }
}

template <typename T>
void fillChunk(double stored, std::span<const SampleScale> scales, Planes<T> target) {
    for (int sample = 0; sample < target.count; ++sample) {
        for (int y = 0; y < target.size.height; ++y) {
            std::fill_n(target.row(y, sample), target.size.width, static_cast<T>(scales[sample].of(stored)));
        }
    }
}

} // namespace

std::optional<double> noDataValue(const TiffHandle& tiff) {
    std::string text = tiff.text(TIFFTAG_GDAL_NODATA);
    std::erase(text, ' ');
    return parseNumber<double>(text);
}

SampleType tiffSampleType(const TiffHandle& tiff) {
    const auto format = tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    if (format == SAMPLEFORMAT_COMPLEXINT || format == SAMPLEFORMAT_COMPLEXIEEEFP) {
        throw Error("a TIFF of complex numbers is not supported");
    }
    const SampleType type{format == SAMPLEFORMAT_IEEEFP ? SampleKind::Float
                          : format == SAMPLEFORMAT_INT  ? SampleKind::Signed
                                                        : SampleKind::Unsigned,
                          tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE)};
    const bool isFloat = type.kind == SampleKind::Float;
    if (!isConvertible(type) && (isFloat || type.bits < 1 || type.bits > 16)) {
        throw Error("a TIFF of " + std::to_string(type.bits) + "-bit " + (isFloat ? "floats" : "integers") +
                    " is not supported");
    }
    return type;
}

template <typename T>
Raster<T> readTiffSamples(const TiffHandle& tiff, std::span<const SampleScale> scales,
                          const std::optional<Rect>& area) {
    const auto [page, chunk, tiled, bytes] = chunksOf(tiff, area);
    const SampleType type = tiffSampleType(tiff);
    const auto samples = static_cast<int>(scales.size());
    const int together =
        tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? 1 : samples;
    const tmsize_t rowBytes = (tmsize_t{chunk.width} * together * type.bits + 7) / 8;
    const double absent = noDataValue(tiff).value_or(0);

    const Rect wanted = area.value_or(Rect{0, 0, page.width, page.height});
    const Size chunks{ceilDiv(page.width, chunk.width), ceilDiv(page.height, chunk.height)};
    Raster<T> result(wanted.size(), samples);
    Bytes decoded(bytes);
    for (int first = 0; first < samples; first += together) {
        for (int row = wanted.y / chunk.height; row * chunk.height < wanted.bottom(); ++row) {
            for (int column = wanted.x / chunk.width; column * chunk.width < wanted.right(); ++column) {
                const Point corner{column * chunk.width - wanted.x, row * chunk.height - wanted.y};
                const Rect part =
                    Rect{corner.x, corner.y, chunk.width, chunk.height}.clippedTo(wanted.size());
                const Planes<T> target = result.view().slice(first, together).crop(part);
                const auto index = static_cast<std::uint32_t>(first * chunks.area() +
                                                              Size{chunks.width, row}.area() + column);
                // Writers leave out a chunk that has nothing in it.
                if (TIFFGetStrileByteCount(tiff.get(), index) == 0) {
                    fillChunk(absent, scales.subspan(first), target);
                    continue;
                }
                const tmsize_t length = (tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
                    tiff.get(), index, decoded.data(), tiled ? bytes : tmsize_t{-1});
                tiff.check(length >= rowBytes * (part.bottom() - corner.y));
                spreadChunk(ByteView(decoded).subspan((part.y - corner.y) * rowBytes), rowBytes,
                            part.x - corner.x, type, scales.subspan(first), target);
            }
        }
    }
    return result;
}

template <typename T>
Raster<T> readTiffAsRgb(const TiffHandle& tiff, const std::optional<Rect>& area) {
    const auto [page, chunk, tiled, bytes] = chunksOf(tiff, area);
    const Rect wanted = area.value_or(Rect{0, 0, page.width, page.height});
    // libtiff misplaces subsampled colours unless it starts at a strip's or a tile's corner.
    const Point corner{wanted.x / chunk.width * chunk.width, wanted.y / chunk.height * chunk.height};
    Raster<std::uint32_t> pixels(
        {tiled ? wanted.right() - corner.x : page.width, wanted.bottom() - corner.y});
    TIFFRGBAImage reader{};
    std::array<char, 1024> refusal{};
    if (TIFFRGBAImageBegin(&reader, tiff.get(), 1, refusal.data()) == 0) {
        throw Error("damaged or unsupported TIFF (" + std::string(refusal.data()) + ")");
    }
    // Asking for the file's own orientation leaves the pixels as they are stored.
    reader.req_orientation = reader.orientation;
    reader.col_offset = corner.x;
    reader.row_offset = corner.y;
    const bool succeeded =
        TIFFRGBAImageGet(&reader, pixels.values().data(), pixels.size().width, pixels.size().height) != 0;
    TIFFRGBAImageEnd(&reader);
    tiff.check(succeeded);
    Raster<T> result(wanted.size(), 3);
    for (int line = 0; line < 3 * wanted.height; ++line) {
        const int y = line / 3;
        const std::uint32_t* row = &pixels(wanted.x - corner.x, wanted.y - corner.y + y);
        std::transform(row, row + wanted.width, result.view().row(y, line % 3),
                       [shift = 8 * (line % 3)](std::uint32_t pixel) {
                           return static_cast<T>(pixel >> shift & 255) / 255;
                       });
    }
    return result;
}

template Raster<float> readTiffSamples(const TiffHandle&, std::span<const SampleScale>,
                                       const std::optional<Rect>&);
template Raster<double> readTiffSamples(const TiffHandle&, std::span<const SampleScale>,
                                        const std::optional<Rect>&);
template Raster<float> readTiffAsRgb(const TiffHandle&, const std::optional<Rect>&);
template Raster<double> readTiffAsRgb(const TiffHandle&, const std::optional<Rect>&);

} // namespace daub::io
