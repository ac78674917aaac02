#include "app/commands.h"
#include "app/console.h"
#include "app/model_options.h"
#include "app/report.h"
#include "engine/io/png.h"

#include <CLI/CLI.hpp>

namespace daub::app {
namespace {

struct SegmentOptions {
    CaseFiles files;
    std::optional<std::filesystem::path> report;
    ModelOptions model;
};

void checkDestinations(const SegmentOptions& options) {
    const std::filesystem::path& output = options.files.output;
    if (io::extensionOf(output) != ".png") {
        throw Error("cannot write " + output.string() + ": label maps are PNG, so the name must end in .png");
    }
    if (options.report) {
        requireSeparateReport(*options.report, options.files);
        options.model.filterChoices().banks.requireNoneIs(*options.report);
    }
}

int segment(const SegmentOptions& options) {
    const Parameters parameters = options.model.parameters();
    checkDestinations(options);
    CaseInput input = loadCase(options.files, options.model.filterChoices());
    const CaseRecipe recipe{parameters, options.model.filterChoices(), options.model.backends()};
    Segmenter segmenter(recipe.backends);
    const CaseResult result = solveCase(segmenter, std::move(input), recipe);

    // Both are written out before either appears, so a failure leaves neither.
    io::PendingFile labelFile(options.files.output, io::encodeLabelPng(result.labels));
    if (options.report) {
        Report report(recipe);
        report.add(options.files, result);
        io::PendingFile(*options.report, report.ofSingleCase()).commit();
    }
    labelFile.commit();
    say(options.files.output.string() + ": " + summarise(result) +
        (result.notice.empty() ? ", on " + describeBackend(recipe.backends) : ""));
    return EXIT_SUCCESS;
}

} // namespace

Command addSegmentCommand(CLI::App& program) {
    const auto options = std::make_shared<SegmentOptions>();
    CLI::App* command = program.add_subcommand("segment", "Segment one image, without a window.");
    command->add_option("IMAGE", options->files.image, "The image.")->type_name("")->required();
    command
        ->add_option("--scribbles", options->files.scribbles,
                     "Its strokes: the grey value or palette index is the label id, and 0 is unpainted.")
        ->type_name("S.png")
        ->required();
    command->add_option("-o,--output", options->files.output, "The label map to write.")
        ->type_name("OUT.png")
        ->required();
    command->add_option("--report", options->report, "Also write the parameters, areas and solver's figures.")
        ->type_name("R.json");
    options->model.addTo(*command, ModelOptions::Use::Headless);
    return {command, [options] { return segment(*options); }};
}

} // namespace daub::app
