#include "app/manual/outline.h"

#include <CLI/CLI.hpp>

#include <sstream>

namespace daub::app {
namespace {

/// The first line, for use between single quotes in a specification of `_arguments` or `_describe`.
std::string zshText(const std::string& text) {
    std::string escaped;
    for (const char character : text.substr(0, text.find('\n'))) {
        if (character == '\'') {
            escaped += "'\\'";
        } else if (std::string_view("\\[]:$`").find(character) != std::string_view::npos) {
            escaped += '\\';
        }
        escaped += character;
    }
    return escaped;
}

std::string zshFunctionOf(const CommandOutline& command) {
    return "_" + CLI::detail::find_and_replace(command.path, " ", "_");
}

std::string zshValueOf(const OptionOutline& option) {
    if (option.value.empty()) {
        return {};
    }
    return ":" + zshText(option.value) + ":" +
           (option.takesPath         ? "_files"
            : option.choices.empty() ? " "
                                     : "(" + CLI::detail::join(option.choices, " ") + ")");
}

/// Offers the subcommands, and files if the command takes one in their place.
void writeZshFirstWord(std::ostream& script, const CommandOutline& command, bool takesFile) {
    script << zshFunctionOf(command) << "_first_word() {\n    local -a subcommands=(\n";
    for (const CommandOutline& child : command.children) {
        script << "        '" << child.name() << ':' << zshText(child.help) << "'\n";
    }
    script << "    )\n    _describe command subcommands" << (takesFile ? "\n    _files" : "") << "\n}\n\n";
}

void writeZshFunction(std::ostream& script, const CommandOutline& command) {
    const std::vector<OptionOutline> options = command.options();
    const bool takesFile = std::ranges::any_of(options, &OptionOutline::isPositional);
    if (!command.children.empty()) {
        writeZshFirstWord(script, command, takesFile);
    }
    script << zshFunctionOf(command) << "() {\n";
    for (const CommandOutline& child : command.children) {
        script << "    if [[ $CURRENT -gt 2 && $words[2] == " << child.name() << " ]]; then\n"
               << "        shift words; (( CURRENT-- )); " << zshFunctionOf(child) << "; return\n    fi\n";
    }
    script << "    _arguments -S";
    for (const OptionOutline& option : options) {
        if (option.isPositional()) {
            continue;
        }
        for (const std::string& name : option.names) {
            // Any flag may be repeated, and a long one may be joined to its value by "=".
            script << " \\\n        '*" << name
                   << (name.starts_with("--") && !option.value.empty() ? "=" : "") << '['
                   << zshText(option.help) << ']' << zshValueOf(option) << '\'';
        }
    }
    if (!command.children.empty()) {
        script << " \\\n        '1: :" << zshFunctionOf(command) << "_first_word'";
    } else if (takesFile) {
        script << " \\\n        '1:file:_files'";
    }
    script << "\n}\n\n";
}

} // namespace

std::string zshCompletion(const CommandOutline& program) {
    std::ostringstream script;
    script << "#compdef daub\n# From \"daub --generate zsh\".\n\n";
    for (const CommandOutline* command : program.family()) {
        writeZshFunction(script, *command);
    }
    script << zshFunctionOf(program) << " \"$@\"\n";
    return script.str();
}

} // namespace daub::app
