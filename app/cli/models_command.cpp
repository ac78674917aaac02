#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/shared_options.h"
#include "engine/io/files/file.h"
#include "engine/io/models/model_files.h"
#include "engine/workspace/installed_encoders.h"

#include <iostream>

namespace daub::app {
namespace {

void fetchWithProgress(const std::filesystem::path& source) {
    int said = -1;
    fetchEncoders(source, [&said](double share) {
        if (const auto tenths = static_cast<int>(10 * share);
            tenths > std::exchange(said, std::max(said, tenths))) {
            say("Downloading the encoders: " + std::to_string(10 * tenths) + "%");
        }
    });
}

void listModels() {
    const InstalledEncoders installed = installedEncoders();
    for (const io::PublishedModel& model : io::publishedModels()) {
        const std::filesystem::path file = io::modelFolder() / model.relativePath();
        const char* state = includes(installed.usable, model.encoder) ? "installed"
                            : io::isRegularFile(file)                 ? "damaged"
                                                                      : "missing";
        std::cout << model.title << ": " << state << ", " << printable(file.string()) << '\n';
    }
}

} // namespace

Command addModelsCommand(CLI::App& program) {
    const auto source = std::make_shared<std::filesystem::path>();
    CLI::App* command = program.add_subcommand("models", "List the pretrained encoders, or install them.");
    command->require_subcommand(0, 1);
    command->footer(examples({{"See which are installed, and where", "models"}}));
    CLI::App* fetch =
        command->add_subcommand("fetch", "Download those that are missing or damaged, from Hugging Face.");
    addOption(*fetch, "--from", "DIR", *source, "Copy them from this folder of models instead.");
    fetch->footer(examples({{"Install them without a network", "models fetch --from models"}}));
    return {command, [fetch, source] {
                if (fetch->parsed()) {
                    fetchWithProgress(*source);
                }
                listModels();
                return EXIT_SUCCESS;
            }};
}

} // namespace daub::app
