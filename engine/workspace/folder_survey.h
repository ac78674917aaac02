#pragma once

#include "engine/workspace/model_learner.h"

namespace daub {

/// Tells how unlike the painted images of a project its other images are. It reads each of those once, and
/// needs no encoders. One thread at a time may use it, and its back ends.
class FolderSurvey {
public:
    explicit FolderSurvey(const BackendChoice& backends) : mBackends(backends), mLearner(backends) {}

    /// As in Comparison, for an image without strokes. Nothing if the project has no model with a
    /// classifier. Throws Error if the image cannot be read or does not go with the model.
    std::optional<double> strangeness(const io::Project& project, std::size_t index,
                                      const Monitor& monitor = unwatched);

private:
    BackendChoice mBackends;
    ModelLearner mLearner;
    Parameters mParameters; ///< With the form and the cell, what the surveys were made for.
    ImageForm mForm;
    std::optional<int> mCell;
    std::map<std::tuple<std::string, int, std::string>, Survey> mSurveys; ///< By path, page and hash.
};

} // namespace daub
