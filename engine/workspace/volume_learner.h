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

    /// From all but `without`; null if they have fewer than two labels between them. Throws Error if one
    /// cannot be read or does not go with the rest.
    std::shared_ptr<const VoxelLesson> learn(std::span<const io::ProjectImage> images,
                                             std::optional<std::size_t> without = {},
                                             const Monitor& monitor = unwatched);

private:
    struct Teacher {
        io::ProjectImage entry;
        int level = 0; ///< The one that its own strokes call for.
        std::shared_ptr<const VoxelLesson> lesson = {};
    };

    void teach(Teacher& teacher, std::optional<int> level);

    BackendChoice mBackends;
    std::map<std::string, Teacher> mTeachers; ///< By path.
    std::vector<std::shared_ptr<const VoxelLesson>> mMergedFrom;
    std::shared_ptr<const VoxelLesson> mMerged;
};

} // namespace daub
