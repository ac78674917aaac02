// What ImageJ keeps in a TIFF's description, as lines of key=value.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace daub::io {

bool isFromImageJ(std::string_view description);

/// Empty if the key is missing or the description is not ImageJ's.
std::string imageJField(std::string_view description, const std::string& key);

/// A measured value is `offset` + `slope` × the stored one. Signed 16-bit data is stored in this way.
struct ValueFunction {
    double offset;
    double slope;
};

/// Empty unless the description has a straight line.
std::optional<ValueFunction> imageJValueFunction(std::string_view description);

std::string imageJDescription(std::string unit);

} // namespace daub::io
