// NumPy's .npy files.
#pragma once

#include "engine/io/files/file.h"
#include "engine/io/images/samples.h"
#include "engine/io/images/stored_image.h"

namespace daub::io {

struct NumericArray {
    std::vector<std::size_t> shape; ///< One to three lengths, none of them 0.
    SampleType type;
    SampleScale scale; ///< uint8 and uint16 span [0, 1], as in images; all else stays as it is.
    bool fortranOrder = false;
    Bytes data; ///< In this machine's byte order.

    /// Floats or doubles. The last axis is x, the one before it y, and a third runs across the planes.
    /// Throws Error for a value that is not finite.
    template <typename T>
    Raster<T> values() const;
    /// The same, but with any values that are not finite.
    template <typename T>
    Raster<T> uncheckedValues() const;
};

struct NpyHeader {
    NumericArray array; ///< Without its data, and of any number of dimensions.
    bool isSwapped;
    std::size_t length;
};

bool isNpy(ByteView file);
/// Throws Error unless the start of a file has all of it.
NpyHeader decodeNpyHeader(ByteView start);
/// Whether an array of that shape is taken for one image if nothing says otherwise.
bool isNpyImage(std::span<const std::size_t> shape);

/// Throws Error unless the file holds a whole array of booleans, integers or real numbers.
NumericArray decodeNpy(ByteView file);

/// One axis is a row, two are grey, and a short third holds channels. Throws Error for a volume.
StoredImage storedImageFrom(const NumericArray& array);
/// Takes the fourth of four planes for alpha, if it looks like that.
void takeAnyAlpha(StoredImage& stored);
/// As `storedImageFrom`, with an Error also for a value that is not finite.
Image imageFrom(const NumericArray& array);

/// Of float, double, uint8 or uint16. With fewer than three dimensions, the leading lengths must be 1.
/// Several frames add an axis in front.
template <typename T>
Bytes encodeNpy(const Raster<T>& values, int dimensions, int frames = 1);

} // namespace daub::io
