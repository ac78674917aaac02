#include "engine/io/project/model_learner.h"

#include "engine/io/project/project_images.h"
#include "engine/io/text.h"
#include "engine/label_set.h"

#include <algorithm>

namespace daub::io {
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

ModelLearner::Teacher& ModelLearner::teacherFor(const ProjectImage& entry) {
    Teacher& teacher = mTeachers[{entry.path.native(), entry.page}];
    if (teacher.entry.strokes.png() != entry.strokes.png() || teacher.entry.embedded != entry.embedded) {
        const LoadedImage loaded = loadImage(entry);
        teacher = {entry,
                   contentHash(
                       bytesOf(loaded.hash + std::to_string(entry.page) + contentHash(*entry.strokes.png()))),
                   loaded.image->form(),
                   nullptr,
                   nullptr,
                   nullptr};
    }
    return teacher;
}

std::shared_ptr<const Appearance> ModelLearner::lessonOf(Teacher& teacher,
                                                         const std::shared_ptr<const Appearance>& like) {
    if (like &&
        !(teacher.like && like->form == teacher.like->form && like->prototypes == teacher.like->prototypes)) {
        teacher.like = like;
        teacher.alike.reset();
    }
    std::shared_ptr<const Appearance>& learnt = like ? teacher.alike : teacher.alone;
    if (!learnt) {
        const std::shared_ptr<const Image> image = loadImage(teacher.entry).image;
        blaming("cannot learn from " + teacher.entry.path.string(), [&] {
            const Scribbles strokes = teacher.entry.strokes.decode(image->size());
            runWithFallback(mBackends, [&](Backend& backend) {
                learnt = std::make_shared<const Appearance>(
                    learnAppearance(backend, *image, strokes, mParameters, like.get()));
            });
        });
    }
    return learnt;
}

std::shared_ptr<const Appearance>
ModelLearner::learn(const Project& project, std::optional<std::size_t> without, const Monitor& monitor) {
    if (!learnAlike(project.parameters, mParameters)) {
        for (auto& [key, teacher] : mTeachers) {
            teacher.alone = teacher.alike = nullptr;
        }
        mMergedFrom.clear();
    }
    mParameters = project.parameters;
    std::vector<const ProjectImage*> painted;
    LabelSet labels;
    for (std::size_t index = 0; index < project.images.size(); ++index) {
        if (const ProjectImage& entry = project.images[index]; index != without && !entry.strokes.empty()) {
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
    std::vector<Teacher*> teachers;
    for (const ProjectImage* entry : painted) {
        monitor(share(teachers.size()));
        teachers.push_back(&teacherFor(*entry));
    }
    std::ranges::sort(teachers, {}, &Teacher::rank);
    const auto richest =
        std::ranges::max_element(teachers, {}, [](const Teacher* any) { return richnessOf(any->form); });
    std::rotate(teachers.begin(), richest, richest + 1);

    std::vector<std::shared_ptr<const Appearance>> parts;
    for (Teacher* teacher : teachers) {
        monitor(share(teachers.size() + parts.size()));
        parts.push_back(lessonOf(*teacher, parts.empty() ? nullptr : parts.front()));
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
