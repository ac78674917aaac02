#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/export_flags.h"
#include "app/cli/tally.h"
#include "engine/base/wording.h"
#include "engine/io/project/project_file.h"
#include "engine/workspace/batch/model_project.h"
#include "engine/workspace/project_export.h"

namespace daub::app {
namespace {

struct ExportCommandOptions {
    std::filesystem::path project;
    std::filesystem::path folder;
    OptionalPath images;
    BackendFlag backend;
    ObjectFlags objects;
    ExportFlags output;
    bool reviewedOnly = false;
};

int exportAll(const ExportCommandOptions& options) {
    io::ExportRequest request{
        io::readProject(options.project), options.project, &options.output.folderFormat(), {}};
    io::Project& project = request.project;
    const bool hasVolumes = std::ranges::any_of(project.images, &io::ProjectImage::isPaintedVolume);
    request.format = &options.output.folderFormat(hasVolumes);
    request.reviewedOnly = options.reviewedOnly;
    options.objects.applyTo(project.parameters.objects);
    validate(project.parameters);
    if (const std::optional<Calibration> size = options.objects.pixelSize()) {
        std::ranges::for_each(project.images, [&](io::ProjectImage& image) { image.pixelSize = size; });
    }
    request.options = options.output.options(options.objects, project.parameters.objects.filter,
                                             project.labels, project.background);
    project.labels = request.options.labels;
    project.background = request.options.background;
    if (std::ranges::none_of(project.images, &io::ProjectImage::hasWork)) {
        throw Error("nothing is painted in " + options.project.string());
    }
    sayIfAny(findMovedImages(project, options.project, options.images.value_or("")));
    const BackendChoice backends = options.backend.backends();
    say("Using " + describeBackend(backends));

    Tally tally(project.images.size());
    std::size_t unreviewed = 0;
    const io::ExportNotes notes = exportProject(
        request, options.folder, backends,
        [&](const ExportOutcome& outcome) {
            const auto& [index, kind, message, isReviewed] = outcome;
            const std::string remarks = joinNotes({isReviewed ? "" : "not reviewed", message});
            unreviewed += isReviewed ? 0 : 1;
            tally.add(project.images[index].path, kind,
                      kind != ExportOutcome::Kind::Written ? message
                      : remarks.empty()                    ? "written"
                                                           : "written (" + remarks + ")");
            return true;
        },
        hasVolumes ? progressLines() : unwatched);
    std::ranges::for_each(notes, say);
    if (unreviewed > 0) {
        say("Nobody has reviewed " + counted(unreviewed, "image") +
            " of these; --reviewed-only leaves such images out");
    }
    tally.conclude();
    return EXIT_SUCCESS;
}

} // namespace

Command addExportCommand(CLI::App& program) {
    const auto options = std::make_shared<ExportCommandOptions>();
    CLI::App* command = program.add_subcommand("export", "Write a project's results, as the window does.");
    addOption(*command, "PROJECT", "", options->project, "A .daub file.")->required();
    addOption(*command, "-o,--output", "DIR", options->folder,
              "Where to write the results; created if missing.")
        ->required();
    addOption(*command, "--images", "DIR", options->images, "Where to look for images that have moved.")
        ->check(CLI::Validator(CLI::ExistingDirectory).description(""));
    command->add_flag("--reviewed-only", options->reviewedOnly,
                      "Leave out the images that nobody has painted or marked as done.");
    options->backend.addTo(*command);
    options->objects.addTo(*command);
    options->output.addTo(*command, ExportFlags::Target::Folder);
    command->footer(examples(
        {{"A label map for each image", "export work.daub -o labels"},
         {"A YOLO dataset, pictures included", "export work.daub --format yolo --with-images -o yolo"}}));
    return {command, [options] { return exportAll(*options); }};
}

} // namespace daub::app
