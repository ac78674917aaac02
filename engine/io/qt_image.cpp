#include "engine/io/qt_image.h"

#include "engine/error.h"
#include "engine/io/display_image.h"
#include "engine/io/pixels.h"

namespace daub::io {

Image fromQImage(const QImage& picture) {
    if (picture.isNull()) {
        throw Error("the image has no pixels");
    }
    const Size size{picture.width(), picture.height()};
    requireReadableSize(size);
    const bool deep = picture.format() == QImage::Format_Grayscale16 || picture.depth() > 32;
    const QImage rgba = picture.convertToFormat(deep ? QImage::Format_RGBA64 : QImage::Format_RGBA8888);
    if (rgba.isNull()) {
        throw std::bad_alloc();
    }
    Raster<float> samples(size, 3);
    for (int y = 0; y < size.height; ++y) {
        if (deep) {
            spreadRow(reinterpret_cast<const std::uint16_t*>(rgba.constScanLine(y)), 4, samples.view(), y);
        } else {
            spreadRow(rgba.constScanLine(y), 4, samples.view(), y);
        }
    }
    return photoFrom(std::move(samples));
}

QImage toDisplayImage(const Image& image) {
    return renderDisplay(image, usualMapping(image));
}

} // namespace daub::io
