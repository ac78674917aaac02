#include "engine/io/files/text.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

namespace daub::io {

std::string formatNumber(double value, std::chars_format format, int precision) {
    std::array<char, 400> digits; // The largest double has 309 before the point.
    return {digits.data(),
            std::to_chars(digits.data(), digits.data() + digits.size(), value, format, precision).ptr};
}

std::uint64_t numberIn(ByteView bytes, std::endian order) {
    const auto append = [](std::uint64_t high, std::uint8_t low) { return high << 8 | low; };
    return order == std::endian::big
               ? std::accumulate(bytes.begin(), bytes.end(), std::uint64_t{0}, append)
               : std::accumulate(bytes.rbegin(), bytes.rend(), std::uint64_t{0}, append);
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 24;
    std::string start(text.substr(0, longest));
    std::ranges::replace_if(
        start, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
    return '"' + start + (text.size() > longest ? "...\"" : "\"");
}

std::string decodeText(ByteView file) {
    const std::string_view bytes = asText(file);
    const auto length = static_cast<int>(bytes.size());
    UErrorCode status = U_ZERO_ERROR;
    int mark = 0;
    const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), length, &mark, &status);
    std::string text;
    return icu::UnicodeString(bytes.data() + mark, length - mark, encoding != nullptr ? encoding : "UTF-8")
        .toUTF8String(text);
}

} // namespace daub::io
