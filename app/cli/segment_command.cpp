#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/export_flags.h"
#include "app/cli/model_options.h"
#include "engine/workspace/batch/report.h"

namespace daub::app {
namespace {

struct SegmentOptions {
    CaseFiles files;
    Shard shard;
    OptionalPath report;
    OptionalPath project;
    ModelOptions model;
    ExportFlags output;
};

int segment(SegmentOptions& options) {
    CaseFiles& files = options.files;
    for (std::filesystem::path* path : {&files.image, &files.output}) {
        // Shells complete a folder's name with a slash.
        *path = path->has_filename() || !path->has_parent_path() ? *path : path->parent_path();
    }
    const io::ExportFormat& asked = options.output.formatFor(files.output);
    const CaseRecipe recipe = options.model.recipe(options.project, absolute(files.image).parent_path());
    const bool isVolume = isVolumeCase(files, recipe);
    const io::ExportFormat& format = isVolume ? io::formatForVolumes(asked) : asked;
    if (options.shard.count > 1 && (!isVolume || format.capacity != io::Capacity::Slides)) {
        throw Error(
            "--shard divides the tiles of a volume or a slide, and needs OME-TIFF or OME-Zarr to write");
    }
    const std::unique_ptr<Workspace> workspace = recipe.makeWorkspace();
    io::InputFiles inputs = recipe.inputs();
    inputs.add(files.image);
    inputs.add(files.scribbles);
    io::requireExportable(files.output, format, inputs);
    if (options.report) {
        requireSeparateReport(*options.report, files.output, inputs);
        requireSeparateReport(*options.report, io::sidecarOf(files.output, format), inputs);
    }

    CaseInput input = loadCase(files, recipe, recipe.labels());
    const io::ExportOptions exportOptions =
        options.output.options(options.model.objects(), recipe.parameters.objects.filter, input.labels,
                               input.background != unpainted ? input.background : recipe.background());
    Extras extras = extrasFor(format, {files.output, files.image, options.shard});
    extras.background = exportOptions.background;
    const CaseResult result = solveCase(*workspace, files, std::move(input), recipe, extras,
                                        isVolume ? progressLines() : unwatched);
    if (result.item.tiles && !result.item.tiles->sample) {
        say(files.output.string() + ": these tiles are solved, and the shard that ends last writes it");
        return EXIT_SUCCESS;
    }

    // The report is written out first and appears last, so a failure leaves neither.
    std::optional<io::PendingFile> reportFile;
    if (options.report) {
        Report report(recipe);
        report.add(files, result);
        reportFile.emplace(*options.report, report.ofSingleCase());
    }
    const io::ExportNotes notes = io::exportFile(files.output, format, result.item, exportOptions, inputs);
    if (reportFile) {
        reportFile->commit();
    }
    say(files.output.string() + ": " + summarise(result, notes) +
        (result.notice.empty() ? ", on " + describeBackend(recipe.backends) : ""));
    return EXIT_SUCCESS;
}

} // namespace

Command addSegmentCommand(CLI::App& program) {
    const auto options = std::make_shared<SegmentOptions>();
    CLI::App* command = program.add_subcommand("segment", "Segment one image, without a window.");
    addOption(*command, "IMAGE", "", options->files.image,
              "The image, volume or slide, or a folder of slices.")
        ->required();
    addOption(*command, "--scribbles", "S.png", options->files.scribbles,
              "Its strokes: label ids as grey values or palette indices, or colours on an empty layer.");
    addOption(*command, "-o,--output", "OUT", options->files.output, "The file to write.")->required();
    addPageOption(*command, options->files.page);
    addShardOption(*command, options->shard,
                   "Solve every Nth tile of a slide; the last shard to end writes the result.");
    addOption(*command, "--report", "R.json", options->report,
              "Also write the parameters, areas and solver's figures.");
    options->model.addTo(*command, ModelOptions::Use::Headless);
    addModelOption(*command, options->project);
    options->output.addTo(*command, ExportFlags::Target::File);
    command->footer(
        examples({{"A label id for each pixel", "segment photo.jpg --scribbles strokes.png -o labels.png"},
                  {"Cut out all but label 1",
                   "segment photo.jpg --scribbles strokes.png --background 1 --format cutout -o cut.png"},
                  {"Measure things that touch",
                   "segment photo.jpg --scribbles strokes.png --split 2 --pixel-size 0.25um -o objects.csv"},
                  {"Go by the strokes of a project", "segment photo.jpg --model work.daub -o labels.png"}}));
    return {command, [options] { return segment(*options); }};
}

} // namespace daub::app
