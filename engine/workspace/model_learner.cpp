#include "engine/workspace/model_learner.h"

#include "engine/data/label_set.h"
#include "engine/io/files/text.h"
#include "engine/io/project/project_images.h"

#include <algorithm>

namespace daub {
namespace {

/// The best image to scale the others by has colour, and the widest span of values.
auto richnessOf(const ImageForm& form) {
    double span = 0;
    for (const ValueRange range : form.ranges) {
        span += range.high - range.low;
    }
    return std::tuple(form.ranges.size(), form.model == ColourModel::Srgb, span);
}

} // namespace

ModelLearner::TrainingImage& ModelLearner::trainingImageOf(const io::ProjectImage& entry) {
    TrainingImage& training = mImages[{entry.path.native(), entry.page}];
    if (training.entry.strokes.png() != entry.strokes.png() || training.entry.embedded != entry.embedded) {
        const io::LoadedImage loaded = io::loadImage(entry);
        training = {entry,
                    io::contentHash(io::bytesOf(loaded.hash + std::to_string(entry.page) +
                                                io::contentHash(*entry.strokes.png()))),
                    loaded.image->form(),
                    nullptr,
                    nullptr,
                    nullptr};
    }
    return training;
}

std::shared_ptr<const TrainedModel> ModelLearner::modelOf(TrainingImage& training,
                                                          const std::shared_ptr<const TrainedModel>& like) {
    if (like && !(training.like && like->form == training.like->form &&
                  like->prototypes == training.like->prototypes)) {
        training.like = like;
        training.alike.reset();
    }
    std::shared_ptr<const TrainedModel>& learnt = like ? training.alike : training.alone;
    if (!learnt) {
        const std::shared_ptr<const Image> image = io::loadImage(training.entry).image;
        withContext("cannot learn from " + training.entry.path.string(), [&] {
            const LabelStore strokes = training.entry.strokes.decode(image->size());
            runWithFallback(mBackends, [&](Backend& backend) {
                learnt = std::make_shared<const TrainedModel>(
                    trainModel(backend, *image, strokes, mParameters, like.get()));
            });
        });
    }
    return learnt;
}

std::shared_ptr<const TrainedModel> ModelLearner::learn(std::span<const io::ProjectImage> images,
                                                        const Parameters& parameters,
                                                        std::optional<std::size_t> without,
                                                        const Monitor& monitor) {
    if (!trainAlike(parameters, mParameters)) {
        for (auto& [key, training] : mImages) {
            training.alone = training.alike = nullptr;
        }
        mMergedFrom.clear();
    }
    mParameters = parameters;
    std::vector<const io::ProjectImage*> painted;
    LabelSet labels;
    for (std::size_t index = 0; index < images.size(); ++index) {
        if (const io::ProjectImage& entry = images[index]; index != without && !entry.strokes.empty()) {
            painted.push_back(&entry);
            std::ranges::for_each(entry.strokes.labels(), [&](LabelId id) { labels.set(id); });
        }
    }
    if (labels.count() < 2) {
        return nullptr;
    }

    const auto share = [&](std::size_t done) {
        return static_cast<double>(done) / static_cast<double>(2 * painted.size());
    };
    std::vector<TrainingImage*> trainingSet;
    for (const io::ProjectImage* entry : painted) {
        monitor(share(trainingSet.size()));
        trainingSet.push_back(&trainingImageOf(*entry));
    }
    std::ranges::sort(trainingSet, {}, &TrainingImage::rank);
    const auto richest = std::ranges::max_element(
        trainingSet, {}, [](const TrainingImage* any) { return richnessOf(any->form); });
    std::rotate(trainingSet.begin(), richest, richest + 1);

    std::vector<std::shared_ptr<const TrainedModel>> parts;
    for (TrainingImage* training : trainingSet) {
        monitor(share(trainingSet.size() + parts.size()));
        parts.push_back(modelOf(*training, parts.empty() ? nullptr : parts.front()));
    }
    if (parts != mMergedFrom) {
        std::vector<const TrainedModel*> all(parts.size());
        std::ranges::transform(parts, all.begin(), [](const auto& part) { return part.get(); });
        mMerged = std::make_shared<const TrainedModel>(mergeModels(all, mParameters));
        mMergedFrom = std::move(parts);
    }
    return mMerged;
}

} // namespace daub
