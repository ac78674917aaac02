#include "engine/io/images/exif.h"

#include "engine/io/files/text.h"

#include <libexif/exif-data.h>

namespace daub::io {
namespace {

/// The first directory's number for a tag; 0 if there is none.
double exifValue(ByteView exif, ExifTag tag) {
    const Bytes marked =
        bytesOf(std::string(asText(exif).starts_with(exifPrefix) ? "" : exifPrefix).append(asText(exif)));
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(exif_data_new(), exif_data_unref);
    // Following the specification would fill in what is missing.
    exif_data_unset_option(data.get(), EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
    exif_data_load_data(data.get(), marked.data(), marked.size());
    const ExifEntry* entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], tag);
    const ExifByteOrder order = exif_data_get_byte_order(data.get());
    if (entry == nullptr || entry->size < std::max<unsigned>(exif_format_get_size(entry->format), 2)) {
        return 0;
    }
    if (entry->format == EXIF_FORMAT_RATIONAL) {
        const auto [above, below] = exif_get_rational(entry->data, order);
        return above / std::max<double>(below, 1);
    }
    return entry->format == EXIF_FORMAT_LONG ? exif_get_long(entry->data, order)
                                             : exif_get_short(entry->data, order);
}

} // namespace

Orientation orientationInExif(ByteView exif) {
    return orientationOfCode(static_cast<int>(std::min(exifValue(exif, EXIF_TAG_ORIENTATION), 9.0)));
}

std::optional<PrintResolution> resolutionInExif(ByteView exif) {
    const double unit = exifValue(exif, EXIF_TAG_RESOLUTION_UNIT);
    const double unitsPerInch = unit == 3 ? 2.54 : unit == 1 ? 0 : 1;
    const PrintResolution found{exifValue(exif, EXIF_TAG_X_RESOLUTION) * unitsPerInch,
                                exifValue(exif, EXIF_TAG_Y_RESOLUTION) * unitsPerInch};
    return found.acrossPerInch > 0 && found.downPerInch > 0 ? std::optional(found) : std::nullopt;
}

} // namespace daub::io
