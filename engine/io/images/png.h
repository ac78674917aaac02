#pragma once

#include "engine/io/files/file.h"
#include "engine/io/images/stored_image.h"

#include <array>

namespace daub::io {

bool isPng(ByteView file);

StoredImage decodePng(ByteView file);

/// For maps that a program wrote: the grey values or palette indices as stored; fully transparent pixels are
/// unpainted. Throws Error for a colour that is not grey or a value above 255.
LabelMap decodeLabelPng(ByteView file);

/// 8-bit grey.
Bytes encodeLabelPng(const LabelMap& labels);
Bytes encodeGreyPng(const Raster<std::uint8_t>& shades);

/// The palette has an entry for every index; its alpha is not written.
Bytes encodeIndexedPng(const Raster<std::uint8_t>& indices, std::span<const Rgba> palette);

/// Red, green, blue and alpha, of 8 or 16 bits.
template <typename Sample>
using Pixel = std::array<Sample, 4>;

enum class Alpha { Dropped, Kept };

/// With the resolution of `source`, and its colour profile if that is for RGB, or for grey and the pixels
/// are.
template <typename Sample>
Bytes encodeColourPng(const Raster<Pixel<Sample>>& pixels, Alpha alpha, const ImageDetails& source = {});

} // namespace daub::io
