#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/model_options.h"
#include "engine/base/error.h"
#include "gui/shell/launch.h"

namespace daub::app {
namespace {

struct WindowOptions {
    OptionalPath image;
    OptionalPath scribbles;
    bool errorDialog = false;
    ModelOptions model;
};

int openWindow(const WindowOptions& options, int& argc, char** argv) {
    try {
        return gui::launch(argc, argv,
                           {options.image, options.scribbles, options.model.parameters(),
                            options.model.backends(), options.model.objects().pixelSize(),
                            options.model.volumes().axes, options.model.volumes().spacing});
    } catch (const std::exception& error) {
        complain(causeOf(error));
        if (options.errorDialog) {
            gui::showFailure(argc, argv, printable(causeOf(error)));
        }
        return EXIT_FAILURE;
    }
}

} // namespace

Command addWindowCommand(CLI::App& program, int& argc, char** argv) {
    const auto options = std::make_shared<WindowOptions>();
    CLI::Option* image = addOption(program, "IMAGE", "", options->image,
                                   "The image, folder or .daub project to open; a sample if none is given.");
    addOption(program, "--scribbles", "S.png", options->scribbles,
              "Strokes to start with, for a single image.")
        ->needs(image);
    program.add_flag("--error-dialog", options->errorDialog,
                     "If the window cannot open, say why in a message box too.");
    options->model.addTo(program, ModelOptions::Use::Window);
    return {&program, [options, &argc, argv] { return openWindow(*options, argc, argv); }};
}

} // namespace daub::app
