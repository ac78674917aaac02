#include "engine/io/project/model_learner.h"

#include "engine/io/project/project_images.h"

#include <algorithm>
#include <set>

namespace daub::io {

std::shared_ptr<const Appearance> ModelLearner::partFor(const ProjectImage& entry,
                                                        std::shared_ptr<const Appearance> like) {
    const auto sameBasis = [&](const std::shared_ptr<const Appearance>& other) {
        return like && other ? like->form == other->form && like->prototypes == other->prototypes
                             : like == other;
    };
    const auto sameImage = [&](const Part& part) {
        return part.path == entry.path && part.page == entry.page;
    };
    const auto known = std::ranges::find_if(mParts, [&](const Part& part) {
        return sameImage(part) && part.strokes == entry.strokes.png() && sameBasis(part.like);
    });
    if (known != mParts.end()) {
        return known->appearance;
    }
    const std::shared_ptr<const Image> image = loadImage(entry).image;
    std::shared_ptr<const Appearance> learnt;
    blaming("cannot learn from " + entry.path.string(), [&] {
        const Scribbles strokes = entry.strokes.decode(image->size());
        runWithFallback(mBackends, [&](Backend& backend) {
            learnt = std::make_shared<const Appearance>(
                learnAppearance(backend, *image, strokes, mParameters, like.get()));
        });
    });
    std::erase_if(mParts, [&](const Part& part) { return sameImage(part) && !part.like == !like; });
    mParts.push_back({entry.strokes.png(), entry.path, entry.page, std::move(like), learnt});
    return learnt;
}

std::shared_ptr<const Appearance>
ModelLearner::learn(const Project& project, std::optional<std::size_t> without, const Monitor& monitor) {
    if (!learnAlike(project.parameters, mParameters)) {
        mParts.clear();
        mMergedFrom.clear();
    }
    mParameters = project.parameters;
    std::vector<const ProjectImage*> teachers;
    std::set<LabelId> labels;
    for (std::size_t index = 0; index < project.images.size(); ++index) {
        if (const ProjectImage& entry = project.images[index]; index != without && !entry.strokes.empty()) {
            teachers.push_back(&entry);
            labels.insert(entry.strokes.labels().begin(), entry.strokes.labels().end());
        }
    }
    if (labels.size() < 2) {
        return nullptr;
    }

    std::vector<std::shared_ptr<const Appearance>> parts;
    for (const ProjectImage* entry : teachers) {
        monitor(static_cast<double>(parts.size()) / static_cast<double>(teachers.size()));
        parts.push_back(partFor(*entry, parts.empty() ? nullptr : parts.front()));
    }
    if (parts != mMergedFrom) {
        std::vector<const Appearance*> all(parts.size());
        std::ranges::transform(parts, all.begin(), [](const auto& part) { return part.get(); });
        mMerged = std::make_shared<const Appearance>(mergeAppearances(all, mParameters));
        mMergedFrom = std::move(parts);
    }
    return mMerged;
}

std::shared_ptr<const Appearance> ModelLearner::modelFor(const Project& project, std::size_t image,
                                                         const Monitor& monitor) {
    return project.images.at(image).wantsModel() ? learn(project, image, monitor) : nullptr;
}

} // namespace daub::io
