#include "engine/io/images/image_format.h"
#include "engine/io/images/size_limits.h"
#include "engine/io/images/tiff/tiff_reader.h"

#include <algorithm>

namespace daub::io {
namespace {

/// ImageJ stores each channel of a composite as a page of its own.
int pagesPerImage(ByteView tiff) {
    const int channels = TiffReader(tiff).imageJCount("channels").value_or(1);
    return channels > 1 && countTiffPages(tiff) % channels == 0 ? channels : 1;
}

StoredImage decodeTiff(ByteView file, int page, Intent intent) {
    const int channels = pagesPerImage(file);
    TiffReader reader(file, page * channels);
    StoredImage stored = reader.stored(intent);
    if (channels == 1) {
        return stored;
    }
    const Size size = stored.size();
    requireRoomFor(size.width, size.height, channels);
    StoredImage composite{.samples = Raster<float>(size, channels),
                          .isColour = false,
                          .details = stored.details,
                          .orientation = stored.orientation};
    for (int channel = 0; channel < channels; ++channel) {
        if (channel > 0 && reader.nextPage()) {
            stored = reader.stored(intent);
        }
        if (stored.samples.size() != size || stored.samples.count() != 1) {
            throw Error("its channels are pages, but not all are grey and of one size");
        }
        std::ranges::copy(stored.samples.values(), composite.samples.view().row(0, channel));
    }
    return composite;
}

} // namespace

ImageFormat tiffFormat() {
    return {{".tif", ".tiff"}, isTiff, decodeTiff, [](ByteView file) {
                return countTiffPages(file) / pagesPerImage(file);
            }};
}

} // namespace daub::io
