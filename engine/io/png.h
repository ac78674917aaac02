#pragma once

#include "engine/io/file.h"
#include "engine/io/stored_image.h"

namespace daub::io {

bool isPng(ByteView file);

StoredImage decodePng(ByteView file);

/// For maps that a program wrote: the grey values or palette indices as stored; fully transparent pixels are
/// unpainted. Throws Error for a colour that is not grey or a value above 255.
LabelMap decodeLabelPng(ByteView file);

/// 8-bit grey.
Bytes encodeLabelPng(const LabelMap& labels);

} // namespace daub::io
