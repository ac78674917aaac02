#include "app/cli/commands.h"
#include "app/cli/filter_job.h"
#include "engine/base/wording.h"

namespace daub::app {

Command addFilterCommand(CLI::App& program) {
    CLI::App* command = program.add_subcommand("filter", "Filter one image or array, without a window.");
    command->require_subcommand(0, 1);
    std::vector<std::string_view> keys;
    std::ranges::transform(filters(), std::back_inserter(keys), &Filter::key);
    command->callback([command, keys] {
        if (command->get_subcommands().empty()) {
            throw CLI::RequiredError("One of " + listOfChoices(keys));
        }
    });
    std::map<const CLI::App*, std::shared_ptr<FilterJob>> jobs;
    for (const Filter& filter : filters()) {
        CLI::App* parser = command->add_subcommand(std::string(filter.key), std::string(filter.help));
        jobs[parser] = filter.key == "wavelet" ? makeWaveletJob()
                       : filter.key == "hmax"  ? makeHmaxJob()
                                               : std::make_unique<FilterJob>(filter);
        jobs[parser]->addTo(*parser);
        parser->footer(
            examples({{"With its defaults", "filter " + std::string(filter.key) + " photo.jpg -o out.png"}}));
    }
    const auto illustrate = [&](const char* key, std::initializer_list<Example> uses) {
        command->get_subcommand(key)->footer(examples(uses));
    };
    illustrate("lowpass", {{"Smooth and halve", "filter lowpass photo.jpg --taps 5 --decimate -o half.png"}});
    illustrate("wavelet",
               {{"Three levels of coefficients", "filter wavelet photo.jpg --levels 3 -o bands.npy"},
                {"And back", "filter wavelet bands.npy --levels 3 --inverse -o back.npy"}});
    illustrate("steger",
               {{"Dark lines, as a drawing", "filter steger photo.jpg --sigma 1.5 --dark -o lines.svg"}});
    illustrate("hmax", {{"Imprint prototypes and keep them",
                         "filter hmax photo.jpg --save-prototypes prototypes.txt -o own.csv"},
                        {"Describe an image by them",
                         "filter hmax other.jpg --prototypes prototypes.txt -o c2.csv"}});
    command->footer(examples({{"Smooth an image", "filter lowpass photo.jpg -o smooth.png"},
                              {"List one filter's flags", "filter steger --help"}}));
    return {command, [command, jobs] {
                jobs.at(command->get_subcommands().front())->run();
                return EXIT_SUCCESS;
            }};
}

} // namespace daub::app
