#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/manual/outline.h"
#include "engine/base/error.h"
#include "engine/readers/readers.h"
#include "gui/document/qt_formats.h"

#include <CLI/CLI.hpp>

#include <csignal>
#include <iostream>

namespace daub::app {
namespace {

constexpr int usageStatus = 2;

/// Like --version, it answers at once and ends the parse.
void addGenerateOption(CLI::App& program) {
    static const std::map<std::string, std::string (*)(const CommandOutline&)> writers{
        {"man", manPage}, {"bash", bashCompletion}, {"zsh", zshCompletion}};
    const auto print = [&program](const std::string& kind) {
        if (!(std::cout << writers.at(kind)(outlineOf(program)) << std::flush)) {
            throw Error("cannot write to standard output");
        }
        throw CLI::Success();
    };
    program
        .add_option_function<std::string>("--generate", print,
                                          "Print the manual page or a shell's completion, and exit.")
        ->check(CLI::IsMember(writers));
}

int runProgram(int& argc, char** argv) {
    CLI::App program("Daub: paint a few strokes on an image and get a label for every pixel.", "daub");
    program.set_version_flag("--version", "daub " DAUB_VERSION);
    program.require_subcommand(0, 1);
    program.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    addGenerateOption(program);
    const Command window = addWindowCommand(program, argc, argv);
    const std::array commands{addSegmentCommand(program),  addBatchCommand(program),
                              addProjectCommand(program),  addExportCommand(program),
                              addEvaluateCommand(program), addFilterCommand(program),
                              addModelsCommand(program),   addInfoCommand(program, argc, argv)};
    // Set last, because subcommands inherit it.
    program.footer(
        "Without a subcommand the window opens. It also takes the filters' parameters, which\n"
        "\"daub segment --help\" lists. Give a file that is named like a subcommand as ./NAME.\n\n" +
        examples({{"Paint on a photo", "photo.jpg"},
                  {"Work through a folder of micrographs", "images"},
                  {"Segment without a window", "segment photo.jpg --scribbles strokes.png -o labels.png"}}));
    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return program.exit(request);
    } catch (const CLI::ParseError& error) {
        complain(std::string(error.what()) + " (see --help)");
        return usageStatus;
    }
    for (const Command& command : commands) {
        if (!command.parser->parsed()) {
            continue;
        }
        // Options before the command's name belong to the window, and would silently do nothing.
        if (!program.parse_order().empty()) {
            complain(program.parse_order().front()->get_name() + " must come after \"" +
                     command.parser->get_name() + "\"");
            return usageStatus;
        }
        return command.run();
    }
    return window.run();
}

} // namespace
} // namespace daub::app

int main(int argc, char** argv) {
    // A file-size limit should be a write error like any other, not the end of the process.
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        daub::io::addInstrumentFormats();
        daub::gui::addQtImageFormats();
        return daub::app::runProgram(argc, argv);
    } catch (const std::exception& error) {
        daub::app::complain(daub::causeOf(error));
        return EXIT_FAILURE;
    }
}
