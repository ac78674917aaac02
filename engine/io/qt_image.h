#pragma once

#include "engine/image.h"

#include <QImage>

namespace daub::io {

/// Throws Error if the picture is null or too large.
Image fromQImage(const QImage& picture);

/// An RGBX8888 picture for the screen; measurements are stretched over their range.
QImage toDisplayImage(const Image& image);

} // namespace daub::io
