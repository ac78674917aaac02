#include "engine/io/images/image_format.h"

#include "engine/base/registry.h"

namespace daub::io {

static std::vector<ImageFormat>& registeredFormats() {
    static std::vector all{
        DAUB_REGISTER(ImageFormat, pngFormat),     DAUB_REGISTER(ImageFormat, jpegFormat),
        DAUB_REGISTER(ImageFormat, tiffFormat),    DAUB_REGISTER(ImageFormat, webpFormat),
        DAUB_REGISTER(ImageFormat, pnmFormat),     DAUB_REGISTER(ImageFormat, bmpFormat),
        DAUB_REGISTER(ImageFormat, gifFormat),     DAUB_REGISTER(ImageFormat, npyFormat),
        DAUB_REGISTER(ImageFormat, vendorFormats),
    };
    return all;
}

std::span<const ImageFormat> imageFormats() {
    return registeredFormats();
}

void addImageFormat(ImageFormat format) {
    registeredFormats().push_back(std::move(format));
}

} // namespace daub::io
