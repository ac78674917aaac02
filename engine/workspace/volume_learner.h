#pragma once

#include "engine/base/monitor.h"
#include "engine/compute/backend_choice.h"
#include "engine/io/project/project.h"
#include "engine/volumes/volume_inputs.h"

#include <map>

namespace daub {

/// What ModelLearner is for pictures, for a project's painted volumes and slides.
class VolumeLearner {
public:
    explicit VolumeLearner(BackendChoice backends) : mBackends(std::move(backends)) {}

    /// From all but `without`; null if they have fewer than two labels between them. Where no volume is
    /// painted, pictures teach a `pupil` that is flat. Throws Error if one cannot be read or does not go with
    /// the rest.
    std::shared_ptr<const VoxelLesson> learn(std::span<const io::ProjectImage> images, const Volume* pupil,
                                             std::optional<std::size_t> without = {},
                                             const Monitor& monitor = unwatched);
    /// Saves learning again what another has.
    void remember(const VolumeLearner& other);

private:
    struct Teacher {
        io::ProjectImage entry;
        int level = 0; ///< The one that its own strokes call for.
        std::shared_ptr<const VoxelLesson> lesson = {};
    };

    void teach(Teacher& teacher, std::optional<int> level);

    BackendChoice mBackends;
    std::map<std::pair<std::string, int>, Teacher> mTeachers; ///< By path and page.
    std::vector<std::shared_ptr<const VoxelLesson>> mMergedFrom;
    std::shared_ptr<const VoxelLesson> mMerged;
};

} // namespace daub
