#include "engine/io/qt_image.h"

#include "engine/error.h"
#include "engine/io/display_image.h"

#include <QBuffer>

namespace daub::io {

StoredImage storedImageFrom(const QImage& picture) {
    if (picture.isNull()) {
        throw Error("the image has no pixels");
    }
    const Size size{picture.width(), picture.height()};
    if (picture.format() == QImage::Format_Indexed8 && picture.colorCount() > 0) {
        std::vector<Rgba> palette;
        for (const QRgb entry : picture.colorTable()) {
            const auto byte = [&](int shift) { return static_cast<std::uint8_t>(entry >> shift); };
            palette.push_back({byte(16), byte(8), byte(0), byte(24)});
        }
        StoredImage stored = blankIndexedImage(size, std::move(palette));
        for (int y = 0; y < size.height; ++y) {
            std::copy_n(picture.constScanLine(y), size.width, stored.indices.view().row(y));
        }
        return stored;
    }
    const bool deep = picture.format() == QImage::Format_Grayscale16 || picture.depth() > 32;
    StoredImage stored = blankImage(size, picture.hasAlphaChannel() ? 4 : 3, deep ? 65535 : 255);
    const QImage rgba = picture.convertToFormat(deep ? QImage::Format_RGBA64 : QImage::Format_RGBA8888);
    if (rgba.isNull()) {
        throw std::bad_alloc();
    }
    for (int y = 0; y < size.height; ++y) {
        if (deep) {
            storeRow(reinterpret_cast<const std::uint16_t*>(rgba.constScanLine(y)), 4, stored, y);
        } else {
            storeRow(rgba.constScanLine(y), 4, stored, y);
        }
    }
    return stored;
}

Bytes encodeWithQt(const QImage& picture, const std::string& format, int quality) {
    if (picture.isNull()) {
        throw std::bad_alloc();
    }
    QBuffer buffer;
    if (!picture.save(&buffer, format.c_str(), quality)) {
        throw Error("cannot encode a " + format + " of " + describe({picture.width(), picture.height()}));
    }
    return {buffer.data().begin(), buffer.data().end()};
}

QImage toDisplayImage(const Image& image) {
    return renderDisplay(image, usualMapping(image));
}

} // namespace daub::io
