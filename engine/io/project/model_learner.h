#pragma once

#include "engine/appearance.h"
#include "engine/filters/monitor.h"
#include "engine/io/project/project.h"
#include "engine/segmenter.h"

#include <optional>

namespace daub::io {

/// Learns the appearance of a project's labels from its painted images. It remembers each image's part, so
/// that only new strokes cost time. One thread at a time may use it, and its back ends.
class ModelLearner {
public:
    explicit ModelLearner(BackendChoice backends) : mBackends(std::move(backends)) {}

    /// From all images but `without`; null if they have fewer than two labels between them.
    /// Throws Error if a painted image cannot be read or does not go with the first.
    std::shared_ptr<const Appearance> learn(const Project& project, std::optional<std::size_t> without = {},
                                            const Monitor& monitor = unwatched);

    /// What an image of the project is segmented with: null if it stands on its own.
    std::shared_ptr<const Appearance> modelFor(const Project& project, std::size_t image,
                                               const Monitor& monitor = unwatched);

private:
    struct Part {
        std::shared_ptr<const Bytes> strokes;
        std::filesystem::path path;
        int page;
        std::shared_ptr<const Appearance> like; ///< Null for the first image's.
        std::shared_ptr<const Appearance> appearance;
    };

    std::shared_ptr<const Appearance> partFor(const ProjectImage& entry,
                                              std::shared_ptr<const Appearance> like);

    BackendChoice mBackends;
    Parameters mParameters;
    std::vector<Part> mParts;
    std::vector<std::shared_ptr<const Appearance>> mMergedFrom;
    std::shared_ptr<const Appearance> mMerged;
};

} // namespace daub::io
