// Users' text, made to stay text. Bytes that are not UTF-8 become U+FFFD.
#pragma once

#include "engine/data/label_info.h"
#include "engine/io/files/text.h"

#include <map>
#include <set>
#include <string_view>

namespace daub::io::exports {

/// In quotes; it is also a YAML string.
std::string jsonString(std::string_view text);
/// Without the characters that XML forbids.
std::string printable(std::string_view text);
/// In quotes, with an apostrophe before anything that a spreadsheet would take for a formula.
std::string csvField(std::string_view text);
/// With single spaces between words, and no other white space or control characters.
std::string oneLine(std::string_view text);

/// Whether a file's name comes back whole from a line of a list, and can stand in a zip file.
bool fitsInList(std::string_view name);

/// For formats that know a class by its name alone. One that is empty or taken gets its id added.
std::map<LabelId, std::string> distinctNames(std::span<const LabelInfo> labels,
                                             std::set<std::string> taken = {});

/// "[1,2,3]".
template <typename Integers>
std::string jsonList(const Integers& numbers) {
    return '[' + joined(numbers, ",", [](auto number) { return std::to_string(number); }) + ']';
}

} // namespace daub::io::exports
