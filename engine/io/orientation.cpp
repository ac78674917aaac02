#include "engine/io/orientation.h"

#include "engine/io/text.h"

namespace daub::io {

Orientation orientationOfCode(int code) {
    const auto isAnyOf = [&](auto... codes) { return ((code == codes) || ...); };
    return {.mirror = isAnyOf(2, 3, 7, 8), .flip = isAnyOf(3, 4, 5, 8), .turn = isAnyOf(5, 6, 7, 8)};
}

Orientation orientationInExif(ByteView exif) {
    if (asText(exif).starts_with(exifPrefix)) {
        exif = exif.subspan(exifPrefix.size());
    }
    // It is laid out as a TIFF file. Whatever lies beyond its end reads as 0.
    const bool bigEndian = asText(exif).starts_with("MM");
    const auto numberAt = [&](std::size_t start, std::size_t length) {
        std::uint32_t number = 0;
        for (std::size_t i = 0; i < length && start + length <= exif.size(); ++i) {
            number = number << 8 | exif[start + (bigEndian ? i : length - 1 - i)];
        }
        return number;
    };
    constexpr std::uint32_t orientationTag = 274;
    constexpr std::uint32_t longType = 4;
    const std::size_t directory = numberAt(4, 4);
    for (std::size_t index = 0; index < numberAt(directory, 2); ++index) {
        const std::size_t entry = directory + 2 + 12 * index;
        if (numberAt(entry, 2) == orientationTag) {
            return orientationOfCode(
                static_cast<int>(numberAt(entry + 8, numberAt(entry + 2, 2) == longType ? 4 : 2)));
        }
    }
    return {};
}

} // namespace daub::io
