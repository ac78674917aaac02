#include "engine/io/text.h"

#include <algorithm>
#include <array>

namespace daub::io {

std::string formatNumber(double value, std::chars_format format, int precision) {
    std::array<char, 400> digits; // The largest double has 309 before the point.
    return {digits.data(),
            std::to_chars(digits.data(), digits.data() + digits.size(), value, format, precision).ptr};
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 24;
    std::string start(text.substr(0, longest));
    std::ranges::replace_if(
        start, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
    return '"' + start + (text.size() > longest ? "...\"" : "\"");
}

} // namespace daub::io
