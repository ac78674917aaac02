#pragma once

#include "engine/io/export/export.h"
#include "engine/io/project/model_learner.h"

namespace daub::io {

/// Gives the images of projects the results that the window shows. One thread at a time may use it.
class ProjectSolver {
public:
    explicit ProjectSolver(const BackendChoice& backends) : mLearner(backends), mSegmenter(backends) {}

    /// Adds the result to the item, which holds that image of the project: the frozen one, if there is one.
    /// Empty if there are too few labels for a result. Throws Error.
    std::optional<ExportItem> solve(const Project& project, std::size_t index, ExportItem item,
                                    const ExportFormat& format, const Monitor& monitor);

private:
    ModelLearner mLearner;
    Segmenter mSegmenter;
};

} // namespace daub::io
