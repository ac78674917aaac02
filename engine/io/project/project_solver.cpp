#include "engine/io/project/project_solver.h"

#include "engine/io/export/solved_item.h"

namespace daub::io {

std::optional<ExportItem> ProjectSolver::solve(const Project& project, std::size_t index, ExportItem item,
                                               const ExportFormat& format, const Monitor& monitor) {
    const ProjectImage& entry = project.images[index];
    const Size size = item.image->size();
    if (!entry.frozen.empty()) {
        return withFrozenResult(std::move(item), entry.frozen.decode(size), format);
    }
    if (entry.withoutResult) {
        return std::nullopt;
    }
    const std::shared_ptr<const Appearance> model =
        mLearner.modelFor(project, index, partOf(monitor, 0, 0.5));
    if (!model && entry.strokes.labels().size() < 2) {
        return std::nullopt;
    }
    mSegmenter.setParameters(project.parameters);
    mSegmenter.setImage(item.image);
    mSegmenter.setAppearance(model);
    mSegmenter.setScribbles(entry.strokes.decode(size));
    while (isBusy(mSegmenter.phase())) {
        monitor(0.5);
        mSegmenter.advance();
    }
    return withResult(std::move(item), mSegmenter, format);
}

} // namespace daub::io
