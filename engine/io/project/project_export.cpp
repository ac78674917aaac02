#include "engine/io/project/project_export.h"

#include "engine/io/export/solved_item.h"
#include "engine/io/overlapped.h"
#include "engine/io/project/model_learner.h"
#include "engine/io/project/project_images.h"

namespace daub::io {
namespace {

constexpr const char* nothingToExport = "fewer than two labels are painted on it, and on the other images";

class ProjectSolver {
public:
    ProjectSolver(const ProjectExport& request, const BackendChoice& backends)
        : mRequest(request), mStems(exportStems(request.project.images)), mLearner(backends),
          mSegmenter(backends) {
        mSegmenter.setParameters(request.project.parameters);
    }

    /// Any thread may call this one.
    ExportItem load(std::size_t index) const {
        const ProjectImage& entry = mRequest.project.images.at(index);
        return {.source = entry.embedded ? std::filesystem::path() : entry.path,
                .stem = mStems[index],
                .number = static_cast<int>(index) + 1,
                .image = loadImage(entry).image,
                .labels = {}};
    }

    /// Empty if there is no result.
    std::optional<ExportItem> solve(std::size_t index, ExportItem item, const Monitor& monitor) {
        const StoredStrokes& strokes = mRequest.project.images[index].strokes;
        const std::shared_ptr<const Appearance> model =
            mLearner.modelFor(mRequest.project, index, partOf(monitor, 0, 0.5));
        if (!model && strokes.labels().size() < 2) {
            return std::nullopt;
        }
        mSegmenter.setImage(item.image);
        mSegmenter.setAppearance(model);
        mSegmenter.setScribbles(strokes.decode(item.image->size()));
        while (isBusy(mSegmenter.phase())) {
            monitor(0.5);
            mSegmenter.advance();
        }
        return withResult(std::move(item), mSegmenter, *mRequest.format);
    }

private:
    const ProjectExport& mRequest;
    std::vector<std::string> mStems;
    ModelLearner mLearner;
    Segmenter mSegmenter;
};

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
    ProjectSolver solver(request, backends);
    FolderExport target(folder, *request.format, optionsOf(request), inputsOf(request));
    runOverlapped(
        request.project.images.size(), [&](std::size_t index) { return solver.load(index); },
        [&](std::size_t index, ExportItem item) {
            const double share = 1 / static_cast<double>(request.project.images.size());
            const double start = share * static_cast<double>(index);
            return solver.solve(index, std::move(item), partOf(monitor, start, start + share));
        },
        [&](std::size_t index, const std::optional<ExportItem>& item) {
            return item ? ExportOutcome{index, Kind::Written, joinNotes(target.add(*item))}
                        : ExportOutcome{index, Kind::Skipped, nothingToExport};
        },
        [&](std::size_t index, const std::variant<ExportOutcome, Failure>& outcome) {
            const auto* failure = std::get_if<Failure>(&outcome);
            return report(failure ? ExportOutcome{index, Kind::Failed, failure->cause}
                                  : std::get<0>(outcome));
        });
    target.finish();
}

ExportNotes exportProjectImage(const ProjectExport& request, std::size_t image,
                               const std::filesystem::path& file, const BackendChoice& backends,
                               const Monitor& monitor) {
    const InputFiles inputs = inputsOf(request);
    requireExportable(file, *request.format, inputs);
    ProjectSolver solver(request, backends);
    const std::optional<ExportItem> item = solver.solve(image, solver.load(image), monitor);
    if (!item) {
        throw Error(nothingToExport);
    }
    return exportFile(file, *request.format, *item, optionsOf(request), inputs);
}

} // namespace daub::io
