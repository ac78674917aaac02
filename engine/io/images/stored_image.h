#pragma once

#include "engine/data/image.h"
#include "engine/io/images/orientation.h"

namespace daub::io {

enum class Intent {
    Picture, ///< Brightness matters: in a min-is-white TIFF, the least value is the brightest.
    Numbers  ///< The stored values matter, however they are shown.
};

/// What a reader found in a file, before it is taken for an image or for scribbles.
struct StoredImage {
    Raster<float> samples = {}; ///< May be empty if there is a palette.
    bool isColour = true;       ///< Whether the first three planes, if it has them, are red, green and blue.
    ImageDetails details = {};
    Raster<std::uint8_t> indices = {};
    std::vector<Rgba> palette = {}; ///< Has an entry for every value of `indices`, or is empty.
    Orientation orientation = {};   ///< Still to be applied.
    bool lossy = false;
    bool whiteIsAnId = false; ///< The file says that it is a label map, and not strokes on white.

    Size size() const { return palette.empty() ? samples.size() : indices.size(); }
};

/// Room for pixels of grey (1 channel), grey and alpha (2), RGB (3) or RGBA (4).
/// Throws Error if they are too many, or would not fit in memory.
StoredImage blankImage(Size size, int channels, double fullScale);
/// The same for indices. The palette is filled up with black.
StoredImage blankIndexedImage(Size size, std::vector<Rgba> palette);

/// Fills a row of a `blankImage` from interleaved samples of 8 or 16 bits, `step` (1 to 4) to a pixel.
template <typename Sample>
void storeRow(const Sample* row, int step, StoredImage& target, int y);

/// Alpha from [0, 1] as a byte, which is 0 only for 0.
std::uint8_t opacityOf(double alpha);

/// Takes the fourth of four planes for alpha, in which `opaque` stands for 1.
void takeLastPlaneAsAlpha(StoredImage& stored, float opaque = 1);

/// If it has any.
void takeIndicesAsSamples(StoredImage& stored);
/// Turns indices into colours.
void expandPalette(StoredImage& stored);

Image imageFrom(StoredImage stored);

} // namespace daub::io
