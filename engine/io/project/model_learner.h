#pragma once

#include "engine/appearance.h"
#include "engine/filters/monitor.h"
#include "engine/io/project/project.h"
#include "engine/segmenter.h"

#include <map>
#include <optional>

namespace daub::io {

/// Learns the appearance of a project's labels from its painted images. It remembers each image's part, so
/// that only new strokes cost time. One thread at a time may use it, and its back ends.
class ModelLearner {
public:
    explicit ModelLearner(BackendChoice backends) : mBackends(std::move(backends)) {}

    /// From all images but `without`; null if they have fewer than two labels between them.
    /// Their order and names play no part. Throws Error if one cannot be read or does not go with the rest.
    std::shared_ptr<const Appearance> learn(const Project& project, std::optional<std::size_t> without = {},
                                            const Monitor& monitor = unwatched);

    /// What an image of the project is segmented with: null if it stands on its own.
    std::shared_ptr<const Appearance> modelFor(const Project& project, std::size_t image,
                                               const Monitor& monitor = unwatched);

private:
    /// A painted image, and what it has taught so far.
    struct Teacher {
        ProjectImage entry;
        std::string rank; ///< From its pixels and strokes.
        ImageForm form;
        std::shared_ptr<const Appearance> alone; ///< In its own form.
        std::shared_ptr<const Appearance> like;
        std::shared_ptr<const Appearance> alike; ///< In the form of `like`.
    };

    Teacher& teacherFor(const ProjectImage& entry);
    std::shared_ptr<const Appearance> lessonOf(Teacher& teacher,
                                               const std::shared_ptr<const Appearance>& like);

    BackendChoice mBackends;
    Parameters mParameters;
    std::map<std::pair<std::string, int>, Teacher> mTeachers; ///< By path and page.
    std::vector<std::shared_ptr<const Appearance>> mMergedFrom;
    std::shared_ptr<const Appearance> mMerged;
};

} // namespace daub::io
