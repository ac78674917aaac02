// MRC2014, of electron microscopy.
#include "engine/io/arrays/raw_array.h"
#include "engine/io/files/text.h"
#include "engine/io/images/pixel_size.h"

#include <algorithm>
#include <bit>

namespace daub::io {
namespace {

constexpr std::size_t mrcHeaderBytes = 1024;
constexpr std::array<std::string_view, 4> mrcExtensions{".mrc", ".mrcs", ".rec", ".st"};

/// Its words of four bytes, counted from 1 as the standard does.
struct MrcHeader {
    Bytes bytes;
    /// Older files have no stamp for this, but every mode is a small number.
    std::endian order =
        bytes[212] == 0x11 || (bytes[12] == 0 && bytes[15] != 0) ? std::endian::big : std::endian::little;

    std::int32_t whole(int word) const {
        return static_cast<std::int32_t>(numberIn(ByteView(bytes).subspan(4 * (word - 1), 4), order));
    }
    float real(int word) const { return std::bit_cast<float>(whole(word)); }
};

SampleType mrcType(const MrcHeader& header) {
    constexpr std::int32_t imodStamp = 1146047817;
    // IMOD writes unsigned bytes, unless it sets this flag.
    const bool hasUnsignedBytes = header.whole(39) == imodStamp && (header.whole(40) & 1) == 0;
    switch (header.whole(4)) {
    case 0:
        return {hasUnsignedBytes ? SampleKind::Unsigned : SampleKind::Signed, 8};
    case 1:
        return sampleTypeOf<std::int16_t>;
    case 2:
        return sampleTypeOf<float>;
    case 6:
        return sampleTypeOf<std::uint16_t>;
    case 12:
        return {SampleKind::Float, 16};
    default:
        throw Error("an MRC file of mode " + std::to_string(header.whole(4)) + " is not supported");
    }
}

std::unique_ptr<StoredArray> openMrc(const std::filesystem::path& path, Intent /*intent*/) {
    const MrcHeader header{OpenedFile(path).read(0, mrcHeaderBytes)};
    const SampleType type = mrcType(header);
    std::array<double, 3> sides{};
    for (int axis = 0; axis < 3; ++axis) {
        // Columns, rows and sections may each run along any axis of the cell.
        const int mapped = header.whole(17 + axis);
        const int along = mapped >= 1 && mapped <= 3 ? mapped - 1 : axis;
        sides[axis] = header.whole(8 + along) > 0
                          ? header.real(11 + along) / static_cast<double>(header.whole(8 + along))
                          : 0;
    }
    const int spaceGroup = header.whole(23);
    const int sections = header.whole(3);
    const int depth = spaceGroup > 400 && header.whole(10) > 0 && sections % header.whole(10) == 0
                          ? header.whole(10)
                          : std::max(sections, 1);
    return std::make_unique<RawArray>(
        path,
        ArrayDescription{.shapes = {{sections / depth, depth, header.whole(2), header.whole(1)}},
                         .axes = spaceGroup == 0 ? "TQYX" : "TZYX",
                         .fullScale = arrayScale(type).one,
                         .spacing = spacingFrom(sides, {"Å", "Å", "Å"})},
        RawArray::Storage{mrcHeaderBytes + static_cast<std::uint32_t>(header.whole(24)), type,
                          arrayScale(type), header.order != std::endian::native});
}

bool isMrc(const std::filesystem::path& path, ByteView start) {
    return (start.size() >= 212 && asText(start).substr(208, 4) == "MAP ") ||
           std::ranges::count(mrcExtensions, extensionOf(path)) > 0;
}

} // namespace

ArrayFormat mrcFormat() {
    return {{mrcExtensions.begin(), mrcExtensions.end()}, isMrc, openMrc};
}

} // namespace daub::io
