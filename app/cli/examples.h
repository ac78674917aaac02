#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace daub::app {

struct Example {
    std::string_view purpose;
    std::string_view arguments; ///< What follows "daub".
};

/// The end of a command's help. The tests run each example, so they must have the files that it names.
inline std::string examples(std::initializer_list<Example> list) {
    std::string text = "Examples:";
    for (const auto& [purpose, arguments] : list) {
        text.append("\n  # ").append(purpose).append("\n  daub ").append(arguments);
    }
    return text;
}

} // namespace daub::app
