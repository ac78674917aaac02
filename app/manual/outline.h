// What the parser knows of its commands, in the form that the manual page and the completions need.
#pragma once

#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace daub::app {

struct OptionOutline {
    std::vector<std::string> names; ///< With their dashes, or the one name of a positional argument.
    std::string value;              ///< What help calls its value; empty for a switch or a positional.
    std::string help;
    std::string usual; ///< The default, if it has one.
    std::vector<std::string> choices;
    bool takesPath = false;
    bool required = false;

    bool isPositional() const { return !names.front().starts_with('-'); }
    bool operator==(const OptionOutline&) const = default;
};

struct GroupOutline {
    std::string title;
    std::vector<OptionOutline> options;

    bool operator==(const GroupOutline&) const = default;
};

struct CommandOutline {
    std::string path; ///< Such as "daub filter steger".
    std::string help;
    std::string footer;
    std::vector<GroupOutline> groups;
    std::vector<CommandOutline> children;

    std::string name() const { return path.substr(path.rfind(' ') + 1); }
    /// Those of all groups.
    std::vector<OptionOutline> options() const;
    /// Itself and all below it, each before its children.
    std::vector<const CommandOutline*> family() const;
};

/// Without the options that `--help` hides.
CommandOutline outlineOf(const CLI::App& command);

// The files that `daub --generate` prints.
std::string manPage(const CommandOutline& program);
std::string bashCompletion(const CommandOutline& program);
std::string zshCompletion(const CommandOutline& program);

} // namespace daub::app
