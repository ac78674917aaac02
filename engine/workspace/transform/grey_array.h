#pragma once

#include "engine/data/image.h"
#include "engine/io/files/file.h"
#include "engine/workspace/transform/transform_plan.h"

#include <variant>

namespace daub {

/// A signal, an image or a volume.
struct GreyArray {
    std::variant<Raster<float>, Raster<double>> values;
    int dimensions = 2;
    std::optional<Calibration> calibration = {};
    std::optional<PerAxis> notedSize = {}; ///< Of what these coefficients came from.
};

/// Begins a last line, after the array, where its shape does not tell the levels. Other readers ignore it.
constexpr std::string_view sizeNote = "\nDaub transformed ";

/// Colour is made grey. Throws Error.
GreyArray decodeGreyArray(Backend& backend, io::ByteView file, const TransformRequest& request);

} // namespace daub
