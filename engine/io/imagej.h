// What ImageJ keeps in a TIFF's description, as lines of key=value.
#pragma once

#include <string>
#include <string_view>

namespace daub::io {

/// Empty if the key is missing or the description is not ImageJ's.
std::string imageJField(std::string_view description, const std::string& key);

std::string imageJDescription(std::string unit);

} // namespace daub::io
