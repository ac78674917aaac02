#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/export_flags.h"
#include "app/cli/model_options.h"
#include "app/cli/tally.h"
#include "engine/io/files/text.h"
#include "engine/workspace/batch/batch_run.h"

namespace daub::app {
namespace {

struct BatchOptions : BatchRequest {
    OptionalPath project;
    ModelOptions model;
    ExportFlags output;
};

int batch(const BatchOptions& options) {
    options.output.folderFormat();
    const Pairing pairing = pairByName(options.images, options.scribbles);
    io::requireDifferentFiles(options.folder, options.images);
    io::requireDifferentFiles(options.folder, options.scribbles.value_or(""));
    const CaseRecipe recipe = options.model.recipe(options.project, options.images);
    const Pair& first = pairing.pairs.front();
    const io::ExportFormat& format =
        options.output.folderFormat(isVolumeCase({first.image, first.scribbles, {}, options.page}, recipe));
    BatchRun run(options, pairing, recipe, format,
                 std::bind_front(&ExportFlags::options, &options.output, options.model.objects(),
                                 recipe.parameters.objects.filter));

    say("Using " + describeBackend(recipe.backends));
    std::ranges::for_each(notesOnLeftOut(pairing), say);
    Tally tally(run.count());
    std::ranges::for_each(run.run(std::bind_front(&Tally::add, &tally)), say);
    tally.conclude();
    return EXIT_SUCCESS;
}

} // namespace

Command addBatchCommand(CLI::App& program) {
    const auto options = std::make_shared<BatchOptions>();
    CLI::App* command = program.add_subcommand("batch", "Segment a folder of images, without a window.");
    addOption(*command, "IMAGE_DIR", "", options->images, "The images.")->required();
    addOption(*command, "--scribbles", "DIR", options->scribbles,
              "Their strokes, as STEM.png or STEM_mask.png for each.");
    addOption(*command, "-o,--output", "OUT_DIR", options->folder,
              "Where to write the results; created if missing.")
        ->required();
    addShardOption(*command, options->shard, "Take every Nth image.");
    command->add_flag("--resume", options->resume,
                      "Skip the images whose results were made from the same inputs.");
    addPageOption(*command, options->page);
    addOption(*command, "--report", "R.json", options->report,
              "Also write each image's figures, or why it failed.");
    options->model.addTo(*command, ModelOptions::Use::Headless);
    addModelOption(*command, options->project);
    options->output.addTo(*command, ExportFlags::Target::Folder);
    command->footer(
        examples({{"Each image by its own strokes", "batch images --scribbles scribbles -o labels"},
                  {"Paint once and apply to many, as a COCO dataset",
                   "batch images --model work.daub --format coco -o coco"},
                  {"The first of four shares, keeping what is done",
                   "batch images --model work.daub -o labels --shard 1/4 --resume"}}));
    return {command, [options] { return batch(*options); }};
}

} // namespace daub::app
