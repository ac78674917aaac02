// Windows and OS/2 bitmaps. Of Debian's small libraries, none reads their run lengths and palettes.
#include "engine/io/files/text.h"
#include "engine/io/images/image_format.h"
#include "engine/io/images/size_limits.h"

#include <bit>

namespace daub::io {
namespace {

enum class BmpCoding { Plain, Runs8, Runs4, BitFields, AlphaBitFields = 6 };

/// Little-endian.
std::uint32_t bmpNumber(ByteView file, std::size_t start, std::size_t bytes) {
    if (start + bytes > file.size()) {
        throw Error("damaged BMP (the file ends too early)");
    }
    return static_cast<std::uint32_t>(numberIn(file.subspan(start, bytes)));
}

bool isBmp(ByteView file) {
    return file.size() >= 18 && asText(file).starts_with("BM") && bmpNumber(file, 14, 4) >= 12 &&
           bmpNumber(file, 14, 4) <= 124;
}

/// Repeats a field's bits until they fill a byte.
std::uint8_t bmpField(std::uint32_t pixel, std::uint32_t mask) {
    std::uint32_t value = mask == 0 ? 0 : (pixel & mask) << std::countl_zero(mask);
    for (int filled = std::popcount(mask); filled > 0 && filled < 8; filled *= 2) {
        value |= value >> filled;
    }
    return static_cast<std::uint8_t>(value >> 24);
}

/// The `x`th of the indices that are packed from `start` on.
std::uint8_t bmpIndex(ByteView file, std::size_t start, std::size_t x, std::uint32_t bits) {
    return bmpNumber(file, start + x * bits / 8, 1) >> (8 - bits - x * bits % 8) & ((1 << bits) - 1);
}

void expandBmpRuns(ByteView file, std::size_t at, std::uint32_t bits, Raster<std::uint8_t>& indices) {
    const auto [width, height] = indices.size();
    for (Point pen; pen.y < height; pen.x = std::min(pen.x, width)) {
        const std::uint32_t count = bmpNumber(file, at, 1);
        const std::uint32_t code = bmpNumber(file, at + 1, 1);
        at += 2;
        if (count > 0 || code > 2) {
            for (std::uint32_t x = 0; x < (count > 0 ? count : code) && pen.x < width; ++x) {
                indices(pen.x++, pen.y) =
                    count > 0 ? bmpIndex(file, at - 1, x % (8 / bits), bits) : bmpIndex(file, at, x, bits);
            }
            at += count > 0 ? 0 : (code * bits + 15) / 16 * 2;
        } else if (code == 2) {
            pen.x += static_cast<int>(bmpNumber(file, at++, 1));
            pen.y += static_cast<int>(bmpNumber(file, at++, 1));
        } else {
            pen = {0, code == 0 ? pen.y + 1 : height};
        }
    }
}

StoredImage decodeBmp(ByteView file) {
    const auto number = [&](std::size_t start, std::size_t bytes = 4) {
        return bmpNumber(file, start, bytes);
    };
    const std::size_t header = number(14);
    const bool isOs2 = header == 12;
    const std::int64_t across = static_cast<std::int32_t>(isOs2 ? number(18, 2) : number(18));
    const std::int64_t up = static_cast<std::int32_t>(isOs2 ? number(20, 2) : number(22));
    const std::uint32_t bits = number(isOs2 ? 24 : 28, 2);
    const auto coding = static_cast<BmpCoding>(header < 40 ? 0 : number(30));
    const bool hasRuns =
        (coding == BmpCoding::Runs8 && bits == 8) || (coding == BmpCoding::Runs4 && bits == 4);
    const bool hasFields =
        (coding == BmpCoding::BitFields || coding == BmpCoding::AlphaBitFields) && (bits == 16 || bits == 32);
    if (across <= 0 || up == 0 || bits > 32 || (bits != 24 && !std::has_single_bit(bits)) ||
        (coding != BmpCoding::Plain && !hasRuns && !hasFields)) {
        throw Error("damaged or unsupported BMP (its header describes no pixels that can be read)");
    }
    requireRoomFor(across, std::abs(up), 3);
    const Size size{static_cast<int>(across), static_cast<int>(std::abs(up))};
    const std::size_t rowBytes = (across * bits + 31) / 32 * 4;
    const std::size_t entryBytes = isOs2 ? 3 : 4;
    const std::size_t entries =
        bits > 8 ? 0 : std::min(header < 40 || number(46) == 0 ? 256 : number(46), 1U << bits);
    // Some writers leave the offset 0, or forget the palette in it.
    const std::size_t first = number(10) > 14 + header
                                  ? number(10)
                                  : 14 + header + (hasFields && header == 40 ? 12 : entries * entryBytes);
    if (!hasRuns) {
        number(first + (size.height - 1) * rowBytes + (across * bits - 1) / 8,
               1); // before anything is allocated
    }

    StoredImage stored;
    if (bits <= 8) {
        std::vector<Rgba> palette;
        for (std::size_t at = 14 + header; palette.size() < entries && at < first; at += entryBytes) {
            palette.push_back(
                {bmpIndex(file, at, 2, 8), bmpIndex(file, at, 1, 8), bmpIndex(file, at, 0, 8), 255});
        }
        stored = blankIndexedImage(size, std::move(palette));
        if (hasRuns) {
            expandBmpRuns(file, first, bits, stored.indices);
        }
        for (int y = 0; y < size.height && !hasRuns; ++y) {
            for (int x = 0; x < size.width; ++x) {
                stored.indices(x, y) = bmpIndex(file, first + y * rowBytes, x, bits);
            }
        }
    } else {
        std::array masks = hasFields    ? std::array{number(54), number(58), number(62), 0U}
                           : bits == 16 ? std::array{0x7c00U, 0x3e0U, 0x1fU, 0U}
                                        : std::array{0xff0000U, 0xff00U, 0xffU, 0U};
        if ((header >= 56 || coding == BmpCoding::AlphaBitFields) &&
            (hasFields || (bits == 32 && number(66) == 0xff000000))) {
            masks[3] = number(66);
        }
        stored = blankImage(size, masks[3] == 0 ? 3 : 4, 255);
        Bytes row(4 * across);
        for (int y = 0; y < size.height; ++y) {
            for (std::size_t x = 0; x < row.size() / 4; ++x) {
                const std::uint32_t pixel = number(first + y * rowBytes + x * bits / 8, bits / 8);
                std::ranges::transform(masks, &row[4 * x],
                                       [&](std::uint32_t mask) { return bmpField(pixel, mask); });
            }
            storeRow(row.data(), 4, stored, y);
        }
    }
    if (bits == 1) {
        expandPalette(stored); // Its two indices are black and white, and no ids.
    }
    stored.orientation.flip = up > 0;
    if (header >= 40 && std::min<std::int32_t>(number(38), number(42)) > 0) {
        stored.details.resolution = {number(38) * 0.0254, number(42) * 0.0254};
    }
    return stored;
}

} // namespace

ImageFormat bmpFormat() {
    return {{".bmp"}, isBmp, onePage(decodeBmp)};
}

} // namespace daub::io
