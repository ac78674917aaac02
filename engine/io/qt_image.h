#pragma once

#include "engine/image.h"

#include <QImage>

namespace daub::io {

/// Throws Error if the picture is null or too large.
Image fromQImage(const QImage& picture);

/// The picture for the screen, in its `usualMapping`.
QImage toDisplayImage(const Image& image);

} // namespace daub::io
