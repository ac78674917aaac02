#include "app/manual/outline.h"

#include <CLI/CLI.hpp>

namespace daub::app {
namespace {

/// CLI11 describes a set as "TEXT:{a,b}". A longer one is in the help, as lines of "key: meaning".
std::vector<std::string> choicesOf(const std::string& type, const std::string& help) {
    if (const std::size_t brace = type.find('{'); brace != std::string::npos) {
        return CLI::detail::split(type.substr(brace + 1, type.find('}') - brace - 1), ',');
    }
    std::vector<std::string> choices = CLI::detail::split(help, '\n');
    choices.erase(choices.begin());
    for (std::string& line : choices) {
        line = line.substr(0, line.find(':'));
    }
    return choices;
}

/// Help shows a path as one of these words, or as a file's name.
bool namesPath(const std::string& value) {
    const bool hasExtension = value.find('.') != std::string::npos && std::isalpha(value.back()) != 0;
    return hasExtension || value.ends_with("DIR") || value == "FILE" || value == "IMAGE" || value == "OUT";
}

OptionOutline outlineOfOption(const CLI::Option& option) {
    OptionOutline outline;
    outline.help = option.get_description();
    outline.required = option.get_required();
    if (option.get_positional()) {
        outline.names = {option.get_name()};
        outline.takesPath = true;
        return outline;
    }
    for (const std::string& name : option.get_snames()) {
        outline.names.push_back("-" + name);
    }
    for (const std::string& name : option.get_lnames()) {
        outline.names.push_back("--" + name);
    }
    if (option.get_items_expected_max() > 0) {
        const std::string type = option.get_type_name();
        outline.choices = choicesOf(type, outline.help);
        outline.value = type.ends_with('}') ? CLI::detail::join(outline.choices, "|") : type;
        outline.usual = option.get_default_str();
        outline.takesPath = namesPath(outline.value);
    }
    return outline;
}

std::string pathOf(const CLI::App& command) {
    return (command.get_parent() ? pathOf(*command.get_parent()) + " " : "") + command.get_name();
}

} // namespace

std::vector<OptionOutline> CommandOutline::options() const {
    std::vector<OptionOutline> all;
    for (const GroupOutline& group : groups) {
        all.insert(all.end(), group.options.begin(), group.options.end());
    }
    return all;
}

std::vector<const CommandOutline*> CommandOutline::family() const {
    std::vector<const CommandOutline*> all{this};
    for (const CommandOutline& child : children) {
        std::ranges::copy(child.family(), std::back_inserter(all));
    }
    return all;
}

CommandOutline outlineOf(const CLI::App& command) {
    CommandOutline outline{pathOf(command), command.get_description(), command.get_footer(), {}, {}};
    for (const std::string& title : command.get_groups()) {
        if (title.empty()) {
            continue;
        }
        GroupOutline& group = outline.groups.emplace_back(GroupOutline{title, {}});
        for (const CLI::Option* option : command.get_options()) {
            if (option->get_group() == title) {
                group.options.push_back(outlineOfOption(*option));
            }
        }
    }
    for (const CLI::App* child : command.get_subcommands({})) {
        outline.children.push_back(outlineOf(*child));
    }
    return outline;
}

} // namespace daub::app
