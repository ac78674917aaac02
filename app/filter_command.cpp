#include "app/commands.h"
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
    const auto add = [&](FilterFamily family, const std::string& help, std::shared_ptr<FilterJob> job) {
        CLI::App* parser = command->add_subcommand(std::string(keyOf(family)), help);
        job->addTo(*parser);
        jobs[parser] = std::move(job);
    };
    add(FilterFamily::LowPass, "Smooth with a binomial filter; decimate, or build a pyramid.",
        std::make_unique<FilterJob>(FilterFamily::LowPass));
    add(FilterFamily::Wavelet, "Transform a signal, image or volume, or restore it; denoise an image.",
        makeWaveletJob());
    add(FilterFamily::Steger, "Find lines, with their junctions and widths, to a fraction of a pixel.",
        std::make_unique<FilterJob>(FilterFamily::Steger));
    add(FilterFamily::Hmax, "Compute the C2 vector or any other layer of HMAX.", makeHmaxJob());
    return {command, [command, jobs] {
                jobs.at(command->get_subcommands().front())->run();
                return EXIT_SUCCESS;
            }};
}

} // namespace daub::app
