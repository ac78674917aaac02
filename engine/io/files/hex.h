#pragma once

#include "engine/data/planes.h"
#include "engine/io/files/text.h"

#include <array>

namespace daub::io {

/// Two lower-case digits for each byte.
inline std::string hexOf(ByteView bytes) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    for (const std::uint8_t byte : bytes) {
        text += {digits[byte / 16], digits[byte % 16]};
    }
    return text;
}

/// "#rrggbb".
inline std::string hexColour(Rgba colour) {
    return '#' + hexOf(std::array{colour.red, colour.green, colour.blue});
}

/// Empty unless all of the text is pairs of hexadecimal digits, in either case.
inline std::optional<Bytes> parseHex(std::string_view text) {
    Bytes bytes(text.size() / 2);
    for (std::size_t index = 0; index < bytes.size(); ++index) {
        const char* pair = &text[2 * index];
        if (std::from_chars(pair, pair + 2, bytes[index], 16).ptr != pair + 2) {
            return std::nullopt;
        }
    }
    return text.size() % 2 == 0 ? std::optional(bytes) : std::nullopt;
}

/// Empty unless it is "#rrggbb" or "#rrggbbaa".
inline std::optional<Rgba> parseHexColour(std::string_view text) {
    const Bytes parts = text.starts_with('#') ? parseHex(text.substr(1)).value_or(Bytes()) : Bytes();
    if (parts.size() != 3 && parts.size() != 4) {
        return std::nullopt;
    }
    return Rgba{parts[0], parts[1], parts[2], parts.size() == 4 ? parts[3] : std::uint8_t{255}};
}

} // namespace daub::io
