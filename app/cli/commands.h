// Each of these adds one way of running Daub to the parser. What it returns runs that way, once
// parsing is over, and gives the exit status or throws Error.
#pragma once

#include <functional>
#include <string>

namespace CLI {
class App;
}

namespace daub::app {

struct Command {
    CLI::App* parser;
    std::function<int()> run;
};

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

Command addWindowCommand(CLI::App& program, int& argc, char** argv);
Command addSegmentCommand(CLI::App& program);
Command addBatchCommand(CLI::App& program);
Command addProjectCommand(CLI::App& program);
Command addExportCommand(CLI::App& program);
Command addEvaluateCommand(CLI::App& program);
Command addFilterCommand(CLI::App& program);
Command addModelsCommand(CLI::App& program);
Command addInfoCommand(CLI::App& program, int& argc, char** argv);

} // namespace daub::app
