#include "engine/io/images/tiff/imagej.h"

#include "engine/io/files/text.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace daub::io {
namespace {

/// Descriptions are ASCII, so ImageJ escapes these characters of units.
constexpr std::pair<std::string_view, std::string_view> imageJEscapes[] = {
    {"\\u00B5", "µ"}, {"\\u03BC", "μ"}, {"\\u00C5", "Å"}, {"\\u00B0", "°"}};

void replaceEvery(std::string& text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
}

} // namespace

bool isFromImageJ(std::string_view description) {
    return description.starts_with("ImageJ=");
}

std::string imageJField(std::string_view description, const std::string& key) {
    const std::size_t start = description.find('\n' + key + '=');
    if (!isFromImageJ(description) || start == std::string_view::npos) {
        return {};
    }
    description.remove_prefix(start + key.size() + 2);
    std::string value(description.substr(0, description.find('\n')));
    for (const auto& [escape, character] : imageJEscapes) {
        replaceEvery(value, escape, character);
    }
    return value;
}

std::optional<ValueFunction> imageJValueFunction(std::string_view description) {
    const auto number = [&](const char* key) { return parseNumber<double>(imageJField(description, key)); };
    const ValueFunction function{number("c0").value_or(0), number("c1").value_or(0)};
    return number("cf") == 0 && std::isfinite(function.offset) && std::isnormal(function.slope)
               ? std::optional(function)
               : std::nullopt;
}

std::string imageJDescription(std::string unit) {
    for (const auto& [escape, character] : imageJEscapes) {
        replaceEvery(unit, character, escape);
    }
    std::ranges::replace(unit, '\n', ' ');
    // With "images=", ImageJ would expect the pages' pixels in one run, and libtiff puts tags between them.
    return "ImageJ=1.11a\nunit=" + unit + '\n';
}

} // namespace daub::io
