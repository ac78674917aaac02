#include "app/manual/outline.h"

#include <CLI/CLI.hpp>

#include <span>
#include <sstream>

namespace daub::app {
namespace {

constexpr const char* closingSections = R"(.SH EXIT STATUS
0 on success, 2 if the command line could not be parsed, and 1 for any other failure.
.SH ENVIRONMENT
.TP
.B CUDA_VISIBLE_DEVICES
Chooses among NVIDIA GPUs.
.SH SEE ALSO
The manual, in \fIshare/doc/daub\fR under the prefix that Daub is installed in.
)";

/// Text that roff prints as it stands.
std::string roff(const std::string& text) {
    std::string escaped = "\\&";
    for (const char character : text) {
        escaped += character == '\\'   ? "\\e"
                   : character == '-'  ? "\\-"
                   : character == '\n' ? "\n.br\n\\&"
                                       : std::string(1, character);
    }
    return escaped;
}

std::string inBold(const std::string& text) {
    return "\\fB" + roff(text) + "\\fR";
}

std::string inItalics(const std::string& text) {
    return "\\fI" + roff(text) + "\\fR";
}

void writeSynopsis(std::ostream& page, const CommandOutline& command) {
    page << inBold(command.path);
    for (const OptionOutline& option : command.options()) {
        if (option.isPositional()) {
            const std::string name = inItalics(option.names.front());
            page << ' ' << (option.required ? name : '[' + name + ']');
        } else if (option.required) {
            page << ' ' << inBold(option.names.front()) << ' ' << inItalics(option.value);
        }
    }
    page << " [" << inItalics("OPTIONS") << "]\n.br\n";
}

void writeOption(std::ostream& page, const OptionOutline& option) {
    page << ".TP\n" << CLI::detail::join(option.names, option.isPositional() ? inItalics : inBold, ", ");
    if (!option.value.empty()) {
        page << ' ' << inItalics(option.value);
    }
    page << '\n' << roff(option.help) << '\n';
    if (!option.usual.empty()) {
        page << roff("Default: " + option.usual + ".") << '\n';
    }
}

/// A group that an earlier command has too is only referred to.
void writeGroup(std::ostream& page, const GroupOutline& group,
                std::span<const CommandOutline* const> earlier) {
    const auto first = std::ranges::find_if(
        earlier, [&](const CommandOutline* other) { return std::ranges::count(other->groups, group) > 0; });
    page << ".SS " << roff(group.title) << '\n';
    if (first != earlier.end() && group.options.size() > 1) {
        page << "As for " << inBold((*first)->path) << ".\n";
        return;
    }
    for (const OptionOutline& option : group.options) {
        writeOption(page, option);
    }
}

/// Its indented lines are examples, and one that ends in a colon is their heading.
void writeFooter(std::ostream& page, const std::string& footer) {
    std::istringstream lines(footer);
    for (std::string line; std::getline(lines, line);) {
        if (line.ends_with(':')) {
            page << ".SS " << roff(line.substr(0, line.size() - 1)) << '\n';
        } else if (line.starts_with("  # ")) {
            page << ".TP 4\n" << roff(line.substr(4)) << ":\n";
        } else if (line.starts_with("  ")) {
            page << inBold(line.substr(2)) << '\n';
        } else if (!line.empty()) {
            page << roff(line) << '\n';
        }
    }
}

} // namespace

std::string manPage(const CommandOutline& program) {
    const std::vector<const CommandOutline*> commands = program.family();
    std::ostringstream page;
    page << ".\\\" -*- coding: UTF-8 -*-\n"
         << ".TH DAUB 1 \"\" \"Daub " DAUB_VERSION "\"\n.nh\n.ad l\n"
         << ".SH NAME\ndaub \\- " DAUB_SUMMARY "\n.SH SYNOPSIS\n";
    for (const CommandOutline* command : commands) {
        if (command == &program || command->children.empty()) {
            writeSynopsis(page, *command);
        }
    }
    for (std::size_t index = 0; index < commands.size(); ++index) {
        const CommandOutline& command = *commands[index];
        page << ".SH " << (index == 0 ? "DESCRIPTION" : command.path) << '\n' << roff(command.help) << '\n';
        writeFooter(page, command.footer);
        for (const GroupOutline& group : command.groups) {
            writeGroup(page, group, std::span(commands).first(index));
        }
    }
    return page.str() + closingSections;
}

} // namespace daub::app
