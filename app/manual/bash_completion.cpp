#include "app/manual/outline.h"

#include <CLI/CLI.hpp>

#include <sstream>

namespace daub::app {
namespace {

constexpr const char* bashOpening = R"(# Completion for daub, from "daub --generate bash".
_daub() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local command=daub word flags commands files choices
    # Bash splits --flag=value into three words.
    if [[ $current == = ]]; then
        current=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    COMPREPLY=()
)";

/// While COMPREPLY is empty, "-o default" completes the names of files.
constexpr const char* bashClosing = R"(    if [[ -n $choices ]]; then
        compopt +o default 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
    elif [[ $current == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$flags" -- "$current")
    elif ((COMP_CWORD == $(wc -w <<<"$command"))); then
        mapfile -t COMPREPLY < <(compgen -W "$commands" -- "$current")
        if [[ -n $files && ${#COMPREPLY[@]} -gt 0 ]]; then
            compopt -o filenames 2>/dev/null
            mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -- "$current")
        fi
    fi
}
complete -o default -F _daub daub
)";

void writeBashValueCases(std::ostream& script, const std::vector<OptionOutline>& options) {
    std::map<std::string, std::vector<std::string>> flagsByAction;
    for (const OptionOutline& option : options) {
        if (option.value.empty()) {
            continue;
        }
        const std::string action = option.takesPath ? "return"
                                   : option.choices.empty()
                                       ? "compopt +o default 2>/dev/null; return"
                                       : "choices='" + CLI::detail::join(option.choices, " ") + "'";
        std::ranges::copy(option.names, std::back_inserter(flagsByAction[action]));
    }
    script << "        case $previous in\n";
    for (const auto& [action, flags] : flagsByAction) {
        script << "        " << CLI::detail::join(flags, "|") << ") " << action << " ;;\n";
    }
    script << "        esac\n";
}

void writeBashCase(std::ostream& script, const CommandOutline& command) {
    const std::vector<OptionOutline> options = command.options();
    std::vector<std::string> flags;
    for (const OptionOutline& option : options) {
        if (!option.isPositional()) {
            std::ranges::copy(option.names, std::back_inserter(flags));
        }
    }
    const auto nameOf = [](const CommandOutline& child) { return child.name(); };
    script << "    '" << command.path << "')\n"
           << "        flags='" << CLI::detail::join(flags, " ") << "'\n"
           << "        commands='" << CLI::detail::join(command.children, nameOf, " ") << "'\n"
           << "        files=" << (std::ranges::any_of(options, &OptionOutline::isPositional) ? "yes" : "")
           << '\n';
    writeBashValueCases(script, options);
    script << "        ;;\n";
}

} // namespace

std::string bashCompletion(const CommandOutline& program) {
    const std::vector<const CommandOutline*> commands = program.family();
    const auto patternOf = [](const CommandOutline* command) { return "'" + command->path + "'"; };
    std::ostringstream script;
    script << bashOpening << "    for word in \"${COMP_WORDS[@]:1:COMP_CWORD - 1}\"; do\n"
           << "        case \"$command $word\" in\n"
           << "        " << CLI::detail::join(commands, patternOf, "|") << ") command+=\" $word\" ;;\n"
           << "        *) break ;;\n        esac\n    done\n    case $command in\n";
    for (const CommandOutline* command : commands) {
        writeBashCase(script, *command);
    }
    script << "    esac\n" << bashClosing;
    return script.str();
}

} // namespace daub::app
