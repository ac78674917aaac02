#pragma once

#include "engine/io/file.h"
#include "engine/raster.h"

namespace daub::io {

bool isPng(ByteView file);

/// Grey or RGB planes in [0, 1], at the file's full precision and without its alpha.
Raster<float> decodePng(ByteView file);

/// The grey values or palette indices as stored; fully transparent pixels are unpainted.
/// Throws Error for a colour that is not grey or a value above 255.
LabelMap decodeLabelPng(ByteView file);

/// 8-bit grey.
Bytes encodeLabelPng(const LabelMap& labels);

} // namespace daub::io
