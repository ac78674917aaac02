#include "engine/io/annotations/quoting.h"

#include "engine/io/files/hex.h"

#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <iomanip>
#include <iterator>
#include <sstream>

namespace daub::io::exports {
namespace {

std::u16string decoded(std::string_view text) {
    const icu::UnicodeString letters = icu::UnicodeString::fromUTF8(text);
    return {letters.getBuffer(), static_cast<std::size_t>(letters.length())};
}

std::string encoded(const std::u16string& letters) {
    std::string text;
    return icu::UnicodeString(letters.data(), static_cast<int>(letters.size())).toUTF8String(text);
}

/// What XML forbids, or YAML forbids or takes for the end of a line.
bool isUnprintable(char16_t letter) {
    return (U_GET_GC_MASK(letter) & (U_GC_CC_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK)) != 0 || letter >= 0xfffe;
}

bool isSpace(char16_t letter) {
    return u_isUWhiteSpace(letter) != 0;
}

bool isTabOrNewline(char16_t letter) {
    return letter == u'\t' || letter == u'\n' || letter == u'\r';
}

} // namespace

std::string printable(std::string_view text) {
    std::u16string letters = decoded(text);
    std::ranges::replace_if(
        letters, [](char16_t letter) { return isUnprintable(letter) && !isTabOrNewline(letter); }, u'\ufffd');
    return encoded(letters);
}

std::string jsonString(std::string_view text) {
    std::u16string escaped;
    for (const char16_t letter : decoded(text)) {
        if (isUnprintable(letter)) {
            escaped += decoded("\\u" + hexOf(std::array{std::uint8_t(letter >> 8), std::uint8_t(letter)}));
        } else {
            escaped.append(letter == u'"' || letter == u'\\' ? u"\\" : u"") += letter;
        }
    }
    return '"' + encoded(escaped) + '"';
}

std::string csvField(std::string_view text) {
    const std::u16string letters = decoded(printable(text));
    const auto start = std::ranges::find_if_not(letters, isSpace);
    const bool isFormula =
        start != letters.end() && std::u16string_view(u"=+-@").find(*start) != std::u16string::npos;
    std::ostringstream field;
    field << std::quoted((isFormula || isTabOrNewline(letters[0]) ? "'" : "") + encoded(letters), '"', '"');
    return field.str();
}

std::string oneLine(std::string_view text) {
    std::u16string letters = decoded(printable(text));
    std::ranges::replace_if(letters, isSpace, u' ');
    std::istringstream words(encoded(letters));
    return joined(std::vector<std::string>(std::istream_iterator<std::string>(words), {}), " ",
                  std::identity());
}

bool fitsInList(std::string_view name) {
    const std::u16string letters = decoded(name);
    return encoded(letters) == name && std::ranges::none_of(letters, isUnprintable) &&
           (letters.empty() || !(isSpace(letters.front()) || isSpace(letters.back())));
}

std::map<LabelId, std::string> distinctNames(std::span<const LabelInfo> labels, std::set<std::string> taken) {
    std::map<LabelId, std::string> names;
    for (const LabelInfo& label : labels) {
        std::string name = encoded(decoded(label.name));
        while (name.empty() || !taken.insert(name).second) {
            name += (name.empty() ? "(" : " (") + std::to_string(label.id) + ')';
        }
        names[label.id] = name;
    }
    return names;
}

} // namespace daub::io::exports
