// Pieces of messages.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace daub {

/// "1 label" or "3 labels".
std::string counted(std::size_t count, const std::string& noun);

/// "1.25 GB".
std::string inGigabytes(std::size_t bytes);

/// On one line, without the empty ones.
std::string joinNotes(const std::vector<std::string>& notes);

/// "a, b or c".
std::string listOfChoices(std::span<const std::string_view> choices);

} // namespace daub
