#pragma once

#include "engine/io/stored_image.h"

#include <QImage>

namespace daub::io {

/// Throws Error if the picture is null or too large.
StoredImage storedImageFrom(const QImage& picture);
Image fromQImage(const QImage& picture);

/// The picture for the screen, in its `usualMapping`.
QImage toDisplayImage(const Image& image);

} // namespace daub::io
