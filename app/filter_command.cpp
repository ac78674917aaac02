#include "app/commands.h"
#include "app/examples.h"
#include "app/filter_job.h"

#include <CLI/CLI.hpp>

namespace daub::app {

Command addFilterCommand(CLI::App& program) {
    CLI::App* command = program.add_subcommand("filter", "Filter one image or array, without a window.");
    command->require_subcommand(0, 1);
    command->callback([command] {
        if (command->get_subcommands().empty()) {
            throw CLI::RequiredError("One of lowpass, wavelet, steger and hmax");
        }
    });
    std::map<const CLI::App*, std::shared_ptr<FilterJob>> jobs;
    const auto add = [&](FilterFamily family, const std::string& help, std::shared_ptr<FilterJob> job,
                         std::initializer_list<Example> uses) {
        CLI::App* parser = command->add_subcommand(std::string(keyOf(family)), help);
        parser->footer(examples(uses));
        job->addTo(*parser);
        jobs[parser] = std::move(job);
    };
    add(FilterFamily::LowPass, "Smooth with a binomial filter; decimate, or build a pyramid.",
        std::make_unique<FilterJob>(FilterFamily::LowPass),
        {{"Smooth and halve", "filter lowpass photo.jpg --taps 5 --decimate -o half.png"}});
    add(FilterFamily::Wavelet, "Transform a signal, image or volume, or restore it; denoise an image.",
        makeWaveletJob(),
        {{"Three levels of coefficients", "filter wavelet photo.jpg --levels 3 -o bands.npy"},
         {"And back", "filter wavelet bands.npy --levels 3 --inverse -o back.npy"}});
    add(FilterFamily::Steger, "Find lines, with their junctions and widths, to a fraction of a pixel.",
        std::make_unique<FilterJob>(FilterFamily::Steger),
        {{"Dark lines, as a drawing", "filter steger photo.jpg --sigma 1.5 --dark -o lines.svg"}});
    add(FilterFamily::Hmax, "Compute the C2 vector or any other layer of HMAX.", makeHmaxJob(),
        {{"Imprint prototypes and keep them",
          "filter hmax photo.jpg --save-prototypes prototypes.txt -o own.csv"},
         {"Describe an image by them", "filter hmax other.jpg --prototypes prototypes.txt -o c2.csv"}});
    command->footer(examples({{"Smooth an image", "filter lowpass photo.jpg -o smooth.png"},
                              {"List one filter's flags", "filter steger --help"}}));
    return {command, [command, jobs] {
                jobs.at(command->get_subcommands().front())->run();
                return EXIT_SUCCESS;
            }};
}

} // namespace daub::app
