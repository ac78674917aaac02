#pragma once

#include "engine/io/text.h"
#include "engine/planes.h"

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

} // namespace daub::io
