#include "app/commands.h"
#include "app/model_options.h"
#include "gui/launch.h"

#include <CLI/CLI.hpp>

namespace daub::app {

Command addWindowCommand(CLI::App& program, int& argc, char** argv) {
    struct Options {
        std::optional<std::filesystem::path> image;
        std::optional<std::filesystem::path> scribbles;
        ModelOptions model;
    };
    const auto options = std::make_shared<Options>();
    CLI::Option* image = program.add_option(
        "IMAGE", options->image, "The image, folder or .daub project to open; a sample if none is given.");
    image->type_name("");
    program.add_option("--scribbles", options->scribbles, "Strokes to start with, for a single image.")
        ->type_name("S.png")
        ->needs(image);
    options->model.addTo(program, ModelOptions::Use::Window);
    return {&program, [options, &argc, argv] {
                return gui::launch(argc, argv,
                                   {options->image, options->scribbles, options->model.parameters(),
                                    options->model.backends()});
            }};
}

} // namespace daub::app
