#pragma once

#include "engine/base/monitor.h"
#include "engine/cues/resolution.h"
#include "engine/cues/trained_model.h"
#include "engine/io/project/project.h"
#include "engine/stages/segmenter.h"

#include <map>
#include <optional>

namespace daub {

/// Trains a model on a project's painted images. It remembers each image's part, so
/// that only new strokes cost time. One thread at a time may use it, and its back ends.
class ModelLearner {
public:
    explicit ModelLearner(BackendChoice backends) : mBackends(std::move(backends)) {}

    /// From all images but `without`; null if they have fewer than two labels between them.
    /// Their order and names play no part. Throws Error if one cannot be read or does not go with the rest.
    std::shared_ptr<const TrainedModel> learn(std::span<const io::ProjectImage> images,
                                              const Parameters& parameters,
                                              std::optional<std::size_t> without = {},
                                              const Monitor& monitor = unwatched);
    /// Saves learning again what another has.
    void remember(const ModelLearner& other);

private:
    /// A painted image, and what it has taught so far.
    struct TrainingImage {
        io::ProjectImage entry;
        std::string rank; ///< From its pixels and strokes.
        ImageForm form;
        DetailNeed need;
        std::shared_ptr<const TrainedModel> alone; ///< In its own form.
        std::shared_ptr<const TrainedModel> like;
        std::shared_ptr<const TrainedModel> alike; ///< In the form of `like`.
    };

    TrainingImage& trainingImageOf(const io::ProjectImage& entry);
    std::shared_ptr<const TrainedModel>
    modelOf(TrainingImage& training, const std::shared_ptr<const TrainedModel>& like, const Monitor& monitor);
    void forgetLessons();

    BackendChoice mBackends;
    Parameters mParameters;
    std::optional<int> mCell;
    std::size_t mLabelCount = 0;
    std::map<std::pair<std::string, int>, TrainingImage> mImages; ///< By path and page.
    std::vector<std::shared_ptr<const TrainedModel>> mMergedFrom;
    std::shared_ptr<const TrainedModel> mMerged;
};

} // namespace daub
