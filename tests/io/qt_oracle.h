#pragma once

#include "engine/io/images/stored_image.h"

#include <QImage>

namespace daub::test {

/// What Qt has decoded, to compare Daub's own readers with.
inline Image imageOf(const QImage& picture) {
    const QImage deep = picture.convertToFormat(QImage::Format_RGBA64);
    io::StoredImage stored = io::blankImage({deep.width(), deep.height()}, 4, 65535);
    for (int y = 0; y < deep.height(); ++y) {
        io::storeRow(reinterpret_cast<const std::uint16_t*>(deep.constScanLine(y)), 4, stored, y);
    }
    return io::imageFrom(std::move(stored));
}

} // namespace daub::test
