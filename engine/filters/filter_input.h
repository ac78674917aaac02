// From an image to the planes that filters read.
#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/device_raster.h"
#include "engine/data/image.h"

namespace daub {

/// Whether values lie in the bottom quarter of [0, 1], as 12-bit data does, or outside it.
bool isOdd(ValueRange range);

enum class Contrast {
    AsStored,
    StretchedIfOdd ///< Odd channels are stretched over their range, so that the usual thresholds apply.
};

/// Red, green and blue for an image of three channels; the mean of the channels for any other.
DeviceRaster<float> filterInput(Backend& backend, const Image& image, Contrast contrast);
/// The same from the image's samples, or filtered ones, that are already within the back end's reach.
DeviceRaster<float> filterInput(Backend& backend, const Image& image, ConstFloatPlanes samples,
                                Contrast contrast);

/// Where the ranges of the image's channels, taken together, lie among those values.
ValueRange rangeOfInput(const Image& image, Contrast contrast);

/// The luma (Rec. 601) of three planes; one plane is returned as it is.
DeviceRaster<float> toGrey(Backend& backend, DeviceRaster<float> input);

} // namespace daub
