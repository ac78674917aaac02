#include "engine/workspace/model_learner.h"

#include "engine/data/label_set.h"
#include "engine/io/files/text.h"
#include "engine/io/project/project_images.h"
#include "engine/workspace/encoding.h"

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
    if (training.entry.strokes.bytes() != entry.strokes.bytes() ||
        training.entry.embedded != entry.embedded) {
        const io::LoadedImage loaded = io::loadImage(entry);
        training = {
            entry,
            io::contentHash(io::bytesOf(loaded.hash + std::to_string(entry.page) +
                                        io::contentHash(*entry.strokes.bytes()))),
            loaded.image->form(),
            withContext(
                "cannot learn from " + entry.path.string(),
                [&] { return DetailGauge(*loaded.image).need(entry.strokes.decode(loaded.image->size())); }),
            nullptr,
            nullptr,
            nullptr};
    }
    return training;
}

std::shared_ptr<const TrainedModel> ModelLearner::modelOf(TrainingImage& training,
                                                          const std::shared_ptr<const TrainedModel>& like,
                                                          const Monitor& monitor) {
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
            const Parameters parameters = withCell(mParameters, *image, mLabelCount, mCell);
            const auto embeddings = embeddingsFor(mBackends, {image, strokes, parameters}, monitor);
            runWithFallback(mBackends, [&](Backend& backend) {
                learnt = std::make_shared<const TrainedModel>(
                    trainModel(backend, *image, strokes, parameters, like.get(), embeddings.get()));
            });
        });
    }
    return learnt;
}

void ModelLearner::remember(const ModelLearner& other) {
    BackendChoice own = mBackends;
    *this = other;
    mBackends = std::move(own);
}

void ModelLearner::forgetLessons() {
    for (auto& [key, training] : mImages) {
        training.alone = training.alike = nullptr;
    }
    mMergedFrom.clear();
}

std::shared_ptr<const TrainedModel> ModelLearner::learn(std::span<const io::ProjectImage> images,
                                                        const Parameters& parameters,
                                                        std::optional<std::size_t> without,
                                                        const Monitor& monitor) {
    if (!trainAlike(parameters, mParameters)) {
        forgetLessons();
    }
    mParameters = parameters;
    std::vector<const io::ProjectImage*> painted;
    LabelSet labels;
    for (std::size_t index = 0; index < images.size(); ++index) {
        if (const io::ProjectImage& entry = images[index];
            index != without && !entry.strokes.empty() && !entry.isPaintedVolume()) {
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
    std::optional<int> finest;
    for (const TrainingImage* training : trainingSet) {
        const std::optional<int> cell =
            parameters.features.autoDetail ? training->need.cell(parameters.features.detail) : std::nullopt;
        finest = cell && (!finest || cell < finest) ? cell : finest;
    }
    if (finest != mCell || (finest && labels.count() != mLabelCount)) {
        mCell = finest;
        mLabelCount = labels.count();
        forgetLessons();
    }
    std::ranges::sort(trainingSet, {}, &TrainingImage::rank);
    const auto richest = std::ranges::max_element(
        trainingSet, {}, [](const TrainingImage* any) { return richnessOf(any->form); });
    std::rotate(trainingSet.begin(), richest, richest + 1);

    std::vector<std::shared_ptr<const TrainedModel>> parts;
    for (TrainingImage* training : trainingSet) {
        const std::size_t done = trainingSet.size() + parts.size();
        monitor(share(done));
        parts.push_back(modelOf(*training, parts.empty() ? nullptr : parts.front(),
                                partOf(monitor, share(done), share(done + 1))));
    }
    if (parts != mMergedFrom) {
        std::vector<const TrainedModel*> all(parts.size());
        std::ranges::transform(parts, all.begin(), [](const auto& part) { return part.get(); });
        TrainedModel merged = mergeModels(all, mParameters);
        merged.cell = mCell;
        mMerged = std::make_shared<const TrainedModel>(std::move(merged));
        mMergedFrom = std::move(parts);
    }
    return mMerged;
}

} // namespace daub
