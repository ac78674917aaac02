// Numbers and words in files and flags. Unlike the stream operators, these ignore the locale.
#pragma once

#include "engine/io/files/file.h"

#include <bit>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace daub::io {

/// Empty unless all of the text is a number that fits the type.
template <typename Number>
std::optional<Number> parseNumber(std::string_view text) {
    Number number{};
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
    return problem == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// By default with enough digits to restore a float.
std::string formatNumber(double value, std::chars_format format = std::chars_format::general,
                         int precision = 9);

/// The start of some text from a file, in quotes and safe to print.
std::string excerpt(std::string_view text);

/// A text file as UTF-8, whichever Unicode encoding its byte order mark names.
std::string decodeText(ByteView file);

/// The texts of the entries, with the separator between them.
template <typename Entries, typename Text>
std::string joined(const Entries& entries, std::string_view separator, Text textOf) {
    std::string text;
    std::string_view before;
    for (const auto& entry : entries) {
        text.append(before).append(textOf(entry));
        before = separator;
    }
    return text;
}

/// The unsigned number that up to eight bytes hold.
std::uint64_t numberIn(ByteView bytes, std::endian order = std::endian::little);

inline std::string_view asText(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Bytes bytesOf(std::string_view text) {
    return {text.begin(), text.end()};
}

} // namespace daub::io
