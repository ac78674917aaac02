#include "engine/io/project/project_export.h"

#include "engine/io/overlapped.h"
#include "engine/io/project/project_images.h"
#include "engine/io/project/project_solver.h"
#include "engine/wording.h"

namespace daub::io {
namespace {

std::string whyNoResult(const ProjectImage& entry) {
    return entry.withoutResult ? "it was marked as done without a result"
                               : "fewer than two labels are painted on it, and on the other images";
}

FolderJob jobOf(const ProjectExport& request) {
    FolderJob job{.replacing = request.replacing};
    for (std::string& stem : exportStems(request.project.images)) {
        const ProjectImage& entry = request.project.images[job.images.size()];
        job.images.push_back(
            {std::move(stem), entry.embedded ? std::filesystem::path() : entry.path, entry.page});
    }
    return job;
}

/// Any thread may call it.
ExportItem loadItem(const Project& project, const FolderJob& job, std::size_t index) {
    const LoadedImage loaded = loadImage(project.images.at(index));
    const FolderJob::Entry& entry = job.images[index];
    return {.source = entry.source,
            .stem = entry.stem,
            .number = static_cast<int>(index) + 1,
            .image = loaded.image,
            .labels = {},
            .provenance = {entry.page, loaded.hash}};
}

ExportOptions optionsOf(const ProjectExport& request) {
    ExportOptions options = request.options;
    options.labels = request.project.labels;
    options.background = request.project.background;
    return options;
}

InputFiles inputsOf(const ProjectExport& request) {
    InputFiles inputs;
    inputs.add(request.projectFile);
    addImagesTo(inputs, request.project);
    for (const std::filesystem::path& file : request.spared) {
        inputs.add(file);
    }
    return inputs;
}

} // namespace

void addImagesTo(InputFiles& inputs, const Project& project) {
    for (const ProjectImage& entry : project.images) {
        if (!entry.embedded) {
            inputs.add(entry.path);
            inputs.add(entry.secondGuess);
        }
    }
}

void exportProject(const ProjectExport& request, const std::filesystem::path& folder,
                   const BackendChoice& backends, const std::function<bool(const ExportOutcome&)>& report,
                   const Monitor& monitor) {
    using Kind = ExportOutcome::Kind;
    ProjectSolver solver(backends);
    const FolderJob job = jobOf(request);
    FolderExport target(folder, *request.format, optionsOf(request), inputsOf(request), job);
    try {
        runOverlapped(
            request.project.images.size(),
            [&](std::size_t index) { return loadItem(request.project, job, index); },
            [&](std::size_t index, ExportItem item) {
                const double share = 1 / static_cast<double>(request.project.images.size());
                const double start = share * static_cast<double>(index);
                return solver.solve(request.project, index, std::move(item), *request.format,
                                    partOf(monitor, start, start + share));
            },
            [&](std::size_t index, const std::optional<ExportItem>& item) {
                return item ? ExportOutcome{index, Kind::Written, joinNotes(target.add(*item))}
                            : ExportOutcome{index, Kind::Skipped, whyNoResult(request.project.images[index])};
            },
            [&](std::size_t index, const std::variant<ExportOutcome, Failure>& outcome) {
                const auto* failure = std::get_if<Failure>(&outcome);
                return report(failure ? ExportOutcome{index, Kind::Failed, failure->cause}
                                      : std::get<0>(outcome));
            });
    } catch (...) {
        // The common files must also describe what was written before the export was stopped.
        target.finish();
        throw;
    }
    target.finish();
}

ExportNotes exportProjectImage(const ProjectExport& request, std::size_t image,
                               const std::filesystem::path& file, const BackendChoice& backends,
                               const Monitor& monitor) {
    const InputFiles inputs = inputsOf(request);
    requireExportable(file, *request.format, inputs);
    const std::optional<ExportItem> item = ProjectSolver(backends).solve(
        request.project, image, loadItem(request.project, jobOf(request), image), *request.format, monitor);
    if (!item) {
        throw Error(whyNoResult(request.project.images[image]));
    }
    return exportFile(file, *request.format, *item, optionsOf(request), inputs);
}

} // namespace daub::io
