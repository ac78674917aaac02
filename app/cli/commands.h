// Each of these adds one way of running Daub to the parser. What it returns runs that way, once
// parsing is over, and gives the exit status or throws Error.
#pragma once

#include <functional>

namespace CLI {
class App;
}

namespace daub::app {

struct Command {
    CLI::App* parser;
    std::function<int()> run;
};

Command addWindowCommand(CLI::App& program, int& argc, char** argv);
Command addSegmentCommand(CLI::App& program);
Command addBatchCommand(CLI::App& program);
Command addProjectCommand(CLI::App& program);
Command addExportCommand(CLI::App& program);
Command addEvaluateCommand(CLI::App& program);
Command addFilterCommand(CLI::App& program);
Command addInfoCommand(CLI::App& program, int& argc, char** argv);

} // namespace daub::app
