#include "engine/base/wording.h"

#include <array>
#include <charconv>

namespace daub {

std::string counted(std::size_t count, const std::string& noun) {
    return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string inGigabytes(std::size_t bytes) {
    std::array<char, 24> digits{};
    const auto written = std::to_chars(digits.data(), digits.data() + digits.size(),
                                       static_cast<double>(bytes) / 1e9, std::chars_format::fixed, 2);
    return std::string(digits.data(), written.ptr) + " GB";
}

std::string joinNotes(const std::vector<std::string>& notes) {
    std::string line;
    for (const std::string& note : notes) {
        line += (line.empty() || note.empty() ? "" : "; ") + note;
    }
    return line;
}

std::string listOfChoices(std::span<const std::string_view> choices) {
    std::string list;
    for (const std::string_view& choice : choices) {
        list.append(list.empty() ? "" : &choice == &choices.back() ? " or " : ", ").append(choice);
    }
    return list;
}

} // namespace daub
