#include "engine/io/qt_image.h"

#include "engine/error.h"
#include "engine/formulas/field_jobs.h"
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
    const auto [width, height] = image.size();
    QImage picture(width, height, QImage::Format_RGBX8888);
    if (picture.isNull()) {
        throw std::bad_alloc();
    }
    picture.fill(Qt::black);
    for (int component = 0; component < 3; ++component) {
        const int channel = image.channels() >= 3 ? component : 0;
        const ValueRange range = image.range(channel);
        const float gain = 255 / (range.high - range.low);
        for (int y = 0; y < height; ++y) {
            const float* source = image.samples().view().row(y, channel);
            uchar* target = picture.scanLine(y) + component;
            for (int x = 0; x < width; ++x) {
                target[4 * x] = nearestByte((source[x] - range.low) * gain);
            }
        }
    }
    return picture;
}

} // namespace daub::io
