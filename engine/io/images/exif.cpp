#include "engine/io/images/exif.h"

#include "engine/io/files/text.h"

namespace daub::io {
namespace {

/// It is laid out as a TIFF file. Whatever lies beyond its end reads as 0.
class ExifDirectory {
public:
    explicit ExifDirectory(ByteView exif)
        : mBytes(exif.subspan(asText(exif).starts_with(exifPrefix) ? exifPrefix.size() : 0)) {}

    /// 0 if there is no such tag.
    double valueOf(std::uint32_t tag) const {
        constexpr std::uint32_t longType = 4;
        constexpr std::uint32_t rationalType = 5;
        const std::size_t directory = numberAt(4, 4);
        for (std::size_t index = 0; index < numberAt(directory, 2); ++index) {
            const std::size_t entry = directory + 2 + 12 * index;
            if (numberAt(entry, 2) != tag) {
                continue;
            }
            const std::uint32_t type = numberAt(entry + 2, 2);
            if (type != rationalType) {
                return numberAt(entry + 8, type == longType ? 4 : 2);
            }
            const std::size_t fraction = numberAt(entry + 8, 4);
            return numberAt(fraction, 4) / std::max<double>(numberAt(fraction + 4, 4), 1);
        }
        return 0;
    }

private:
    std::uint32_t numberAt(std::size_t start, std::size_t length) const {
        const bool bigEndian = asText(mBytes).starts_with("MM");
        std::uint32_t number = 0;
        for (std::size_t i = 0; i < length && start + length <= mBytes.size(); ++i) {
            number = number << 8 | mBytes[start + (bigEndian ? i : length - 1 - i)];
        }
        return number;
    }

    ByteView mBytes;
};

} // namespace

Orientation orientationInExif(ByteView exif) {
    constexpr std::uint32_t orientationTag = 274;
    return orientationOfCode(static_cast<int>(std::min(ExifDirectory(exif).valueOf(orientationTag), 9.0)));
}

std::optional<PrintResolution> resolutionInExif(ByteView exif) {
    constexpr std::uint32_t acrossTag = 282;
    constexpr std::uint32_t downTag = 283;
    constexpr std::uint32_t unitTag = 296;
    const ExifDirectory tags(exif);
    const double unitsPerInch = tags.valueOf(unitTag) == 3 ? 2.54 : tags.valueOf(unitTag) == 1 ? 0 : 1;
    const PrintResolution found{tags.valueOf(acrossTag) * unitsPerInch, tags.valueOf(downTag) * unitsPerInch};
    return found.acrossPerInch > 0 && found.downPerInch > 0 ? std::optional(found) : std::nullopt;
}

} // namespace daub::io
