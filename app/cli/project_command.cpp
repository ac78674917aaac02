#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/export_flags.h"
#include "app/cli/model_options.h"
#include "engine/io/annotations/import/import.h"
#include "engine/io/annotations/scribbles/label_file.h"
#include "engine/io/annotations/scribbles/label_stack.h"
#include "engine/io/arrays/stored_array.h"
#include "engine/io/arrays/whole_or_page.h"
#include "engine/io/project/project_file.h"
#include "engine/io/project/project_images.h"
#include "engine/io/project/stroke_files.h"
#include "engine/workspace/batch/case_input.h"
#include "engine/workspace/batch/pairing.h"

namespace daub::app {
namespace {

struct ProjectOptions {
    std::filesystem::path images;
    OptionalPath scribbles;
    OptionalPath annotations;
    std::filesystem::path file;
    std::optional<int> page;
    ModelOptions model;
    LabelFlags labels;
};

io::ProjectImage entryFor(const Pair& pair, const ProjectOptions& options, bool hasStacks) {
    if (!pair.problem.empty()) {
        throw Error(pair.problem);
    }
    const VolumeChoices& choices = options.model.volumes();
    io::ProjectImage entry{.path = absolute(pair.image),
                           .page = options.page.value_or(0),
                           .pixelSize = options.model.objects().pixelSize(),
                           .axes = choices.axes,
                           .spacing = choices.spacing};
    if (entry.axes.empty() && !options.page) {
        entry.axes = io::axesToReadWhole(entry.path, hasStacks ? io::Joining::Slices : io::Joining::Channels);
    }
    if (options.page && io::isReadWhole(entry)) {
        throw Error("a project holds " + pair.image.string() + " whole, and not one page of it");
    }
    return entry;
}

void addImage(io::Project& project, io::ProjectImage entry, const Pair& pair) {
    if (pair.scribbles.empty()) {
        entry.hash = io::isReadWhole(entry) ? io::hashFor(entry, entry.path)
                                            : withContext("cannot read " + pair.image.string(), [&] {
                                                  return io::contentHash(io::readBytes(pair.image));
                                              });
    } else {
        const io::LoadedImage loaded = io::loadImage(entry);
        const io::Strokes strokes = io::readStrokes(pair.scribbles, loaded, project.labels);
        entry.hash = loaded.hash;
        entry.strokes = io::EncodedLabels(strokes.ids);
        if (!strokes.note.empty()) {
            say(pair.scribbles.string() + ": " + strokes.note);
        }
    }
    project.images.push_back(std::move(entry));
}

int createProject(const ProjectOptions& options) {
    if (io::extensionOf(options.file) != ".daub") {
        throw Error("cannot write " + options.file.string() + ": the name of a project must end in .daub");
    }
    if (exists(options.file)) {
        throw Error(options.file.string() + " is already there, and may hold work; choose another name");
    }
    io::Project project{.parameters = options.model.parameters()};
    const bool isFolderOfImages = io::isFolder(options.images) && !io::isArrayFolder(options.images) &&
                                  !(options.scribbles && io::isRegularFile(*options.scribbles));
    const Pairing pairing = isFolderOfImages
                                ? pairByName(options.images, options.scribbles)
                                : Pairing{{{options.images, options.scribbles.value_or(""), {}}}, {}, {}, {}};
    std::ranges::for_each(notesOnLeftOut(pairing), say);
    const io::FileLabels found = io::labelsOfFiles(pairing.scribbleFiles(), {});
    project.labels = found.labels;
    project.background = found.background;
    const bool hasStacks = std::ranges::any_of(pairing.scribbleFiles(), io::isLabelStack);
    for (const Pair& pair : pairing.pairs) {
        addImage(project, entryFor(pair, options, hasStacks), pair);
    }
    if (options.annotations) {
        std::ranges::for_each(io::importAnnotations(project, *options.annotations), say);
    }
    options.labels.applyTo(project.labels, project.background);
    project.background = options.model.objects().backgroundAmong(project.labels, project.background);
    io::writeProject(options.file, project);
    const auto painted =
        std::ranges::count_if(project.images, [](const auto& entry) { return !entry.strokes.empty(); });
    say(options.file.string() + ": " + std::to_string(painted) + " of " +
        std::to_string(project.images.size()) + " images painted" +
        (options.annotations
             ? ", " + std::to_string(std::ranges::count(project.images, true, &io::ProjectImage::done)) +
                   " imported"
             : ""));
    return EXIT_SUCCESS;
}

} // namespace

Command addProjectCommand(CLI::App& program) {
    const auto options = std::make_shared<ProjectOptions>();
    CLI::App* command =
        program.add_subcommand("project", "Make a project from images, with their scribbles or annotations.");
    addOption(*command, "IMAGES", "", options->images, "An image, or a folder of them.")->required();
    addOption(*command, "--scribbles", "S.png|DIR", options->scribbles,
              "Its strokes, or a folder with STEM.png for some of them.");
    addOption(*command, "--annotations", "PATH", options->annotations,
              "COCO, YOLO, Pascal VOC or labelme: a file or folder, to review and correct.");
    addOption(*command, "-o,--output", "PROJECT.daub", options->file, "The project to create.")->required();
    addPageOption(*command, options->page);
    options->model.addTo(*command, ModelOptions::Use::Window);
    options->labels.addTo(*command);
    command->footer(examples({{"Gather images and strokes, and name a label",
                               "project images --scribbles scribbles --label-name 2=cell -o cells.daub"}}));
    return {command, [options] { return createProject(*options); }};
}

} // namespace daub::app
