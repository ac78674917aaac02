#pragma once

#include "engine/io/file.h"
#include "engine/io/stored_image.h"

#include <QImage>

namespace daub::io {

/// Throws Error if the picture is null or too large.
StoredImage storedImageFrom(const QImage& picture);

/// A file in a format such as "PNG", at Qt's usual quality unless one is given. Throws Error.
Bytes encodeWithQt(const QImage& picture, const std::string& format, int quality = -1);

/// The picture for the screen, in its `usualMapping`.
QImage toDisplayImage(const Image& image);

} // namespace daub::io
