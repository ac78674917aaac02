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
TiffChunks chunksOf(const TiffHandle& tiff) {
    const auto width = tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
    const auto height = tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    const std::size_t samples = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    requireRoomFor(width, height, samples);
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

    const std::uint32_t count = tiled ? TIFFNumberOfTiles(tiff.get()) : TIFFNumberOfStrips(tiff.get());
    for (std::uint32_t index = 0; index < count; ++index) {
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

/// Spreads rows of interleaved samples over the target's planes.
template <typename T>
void spreadChunk(ByteView chunk, std::size_t rowBytes, SampleType type, std::span<const SampleScale> scales,
                 Planes<T> target) {
    const auto width = static_cast<std::size_t>(target.size.width);
    const bool packed = !isConvertible(type);
    const SampleType rowType = packed ? sampleTypeOf<std::int32_t> : type;
    std::vector<std::int32_t> unpacked(packed ? width * target.count : 0);
    for (int y = 0; y < target.size.height; ++y) {
        const std::uint8_t* row = &chunk[y * rowBytes];
        if (packed) {
            unpackBits(row, type, unpacked);
            row = reinterpret_cast<const std::uint8_t*>(unpacked.data());
        }
        for (int sample = 0; sample < target.count; ++sample) {
            convertSamples(row + sample * (rowType.bits / 8), rowType, target.count, scales[sample],
                           std::span(target.row(y, sample), width));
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
Raster<T> readTiffSamples(const TiffHandle& tiff, std::span<const SampleScale> scales) {
    const auto [page, chunk, tiled, bytes] = chunksOf(tiff);
    const SampleType type = tiffSampleType(tiff);
    const auto samples = static_cast<int>(scales.size());
    const int together =
        tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? 1 : samples;
    const tmsize_t rowBytes = (tmsize_t{chunk.width} * together * type.bits + 7) / 8;
    const double absent = noDataValue(tiff).value_or(0);
    Raster<T> result(page, samples);
    Bytes decoded(bytes);
    std::uint32_t index = 0;
    for (int first = 0; first < samples; first += together) {
        for (int top = 0; top < page.height; top += chunk.height) {
            for (int left = 0; left < page.width; left += chunk.width) {
                const Rect area = Rect{left, top, chunk.width, chunk.height}.clippedTo(page);
                const Planes<T> target = result.view().slice(first, together).crop(area);
                // Writers leave out a chunk that has nothing in it.
                if (TIFFGetStrileByteCount(tiff.get(), index) == 0) {
                    fillChunk(absent, scales.subspan(first), target);
                    ++index;
                    continue;
                }
                const tmsize_t length = (tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
                    tiff.get(), index++, decoded.data(), tiled ? bytes : tmsize_t{-1});
                tiff.check(length >= rowBytes * area.height);
                spreadChunk(decoded, rowBytes, type, scales.subspan(first), target);
            }
        }
    }
    return result;
}

template <typename T>
Raster<T> readTiffAsRgb(const TiffHandle& tiff) {
    const Size page = chunksOf(tiff).page;
    std::vector<std::uint32_t> pixels(page.area());
    // Asking for the file's own orientation leaves the pixels as they are stored.
    tiff.check(TIFFReadRGBAImageOriented(tiff.get(), page.width, page.height, pixels.data(),
                                         tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION), 1) != 0);
    Raster<T> result(page, 3);
    for (int channel = 0; channel < 3; ++channel) {
        std::ranges::transform(pixels, result.view().row(0, channel), [&](std::uint32_t pixel) {
            return static_cast<T>(pixel >> 8 * channel & 255) / 255;
        });
    }
    return result;
}

template Raster<float> readTiffSamples(const TiffHandle&, std::span<const SampleScale>);
template Raster<double> readTiffSamples(const TiffHandle&, std::span<const SampleScale>);
template Raster<float> readTiffAsRgb(const TiffHandle&);
template Raster<double> readTiffAsRgb(const TiffHandle&);

} // namespace daub::io
