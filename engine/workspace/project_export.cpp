#include "engine/workspace/project_export.h"

#include "engine/base/wording.h"
#include "engine/workspace/overlapped.h"
#include "engine/workspace/workspace.h"

namespace daub {
namespace {

using ItemOrReason = std::variant<io::ExportItem, std::string>;

ItemOrReason solveItem(Workspace& workspace, std::size_t index, const io::LoadedImage& loaded,
                       const io::FolderJob& job, const io::ExportFormat& format,
                       const std::filesystem::path& file, const Monitor& monitor) {
    if (loaded.volume) {
        io::formatForVolumes(format);
    }
    const double learningShare = loaded.volume ? 0.02 : 0.5;
    workspace.show(index, loaded);
    if (std::string reason = workspace.whyNoResult(partOf(monitor, 0, learningShare)); !reason.empty()) {
        return reason;
    }
    const auto& [stem, source, page] = job.images[index];
    auto [labels, soft, objects, tiles] =
        workspace.result(extrasFor(format, {file, source}), partOf(monitor, learningShare, 1));
    if (tiles && !tiles->sample) {
        throw Error("another program is writing " + file.string());
    }
    return io::ExportItem{source,
                          stem,
                          static_cast<int>(index) + 1,
                          loaded.image,
                          std::move(labels),
                          std::move(soft),
                          {page, loaded.hash},
                          std::move(objects),
                          workspace.retouch()->band,
                          workspace.pixelSize(),
                          workspace.entry(index).isReviewed(),
                          workspace.volume(),
                          std::move(tiles)};
}

} // namespace

io::ExportNotes exportProject(const io::ExportRequest& request, const std::filesystem::path& folder,
                              const BackendChoice& backends,
                              const std::function<bool(const ExportOutcome&)>& report,
                              const Monitor& monitor) {
    using Kind = ExportOutcome::Kind;
    Workspace workspace({}, backends);
    workspace.replace(request.project);
    const io::FolderJob job = request.job();
    io::FolderExport target(folder, *request.format, request.fullOptions(), request.inputs(), job);
    const auto isReviewed = [&](std::size_t index) { return request.project.images[index].isReviewed(); };
    const auto isLeftOut = [&](std::size_t index) { return request.reviewedOnly && !isReviewed(index); };
    try {
        runOverlapped(
            workspace.count(),
            [&](std::size_t index) {
                return isLeftOut(index) ? io::LoadedImage() : io::loadImage(request.project.images[index]);
            },
            [&](std::size_t index, const io::LoadedImage& loaded) -> ItemOrReason {
                if (isLeftOut(index)) {
                    return "nobody has reviewed it";
                }
                const double share = 1 / static_cast<double>(workspace.count());
                const double start = share * static_cast<double>(index);
                return solveItem(workspace, index, loaded, job, *request.format,
                                 target.fileFor(job.images[index].stem),
                                 partOf(monitor, start, start + share));
            },
            [&](std::size_t index, const ItemOrReason& solved) {
                if (isLeftOut(index)) {
                    target.withdraw(job.images[index].stem);
                }
                return solved.index() == 0
                           ? ExportOutcome{index, Kind::Written, joinNotes(target.add(std::get<0>(solved))),
                                           isReviewed(index)}
                           : ExportOutcome{index, Kind::Skipped, std::get<1>(solved)};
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
    return target.finish();
}

io::ExportNotes exportProjectImage(const io::ExportRequest& request, std::size_t image,
                                   const std::filesystem::path& file, const BackendChoice& backends,
                                   const Monitor& monitor) {
    const io::InputFiles inputs = request.inputs();
    requireExportable(file, *request.format, inputs);
    Workspace workspace({}, backends);
    workspace.replace(request.project);
    const ItemOrReason solved = solveItem(workspace, image, io::loadImage(workspace.entry(image)),
                                          request.job(), *request.format, file, monitor);
    if (const auto* reason = std::get_if<std::string>(&solved)) {
        throw Error(*reason);
    }
    return exportFile(file, *request.format, std::get<0>(solved), request.fullOptions(), inputs);
}

} // namespace daub
