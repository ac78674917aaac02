#include "engine/workspace/volume_learner.h"

#include "engine/data/label_set.h"
#include "engine/io/files/text.h"
#include "engine/io/project/project_images.h"
#include "engine/volumes/voxel_model.h"

namespace daub {
namespace {

Volume volumeOfPicture(const Image& image) {
    return {{.extent = {image.size().width, image.size().height, 1},
             .channels = image.channels(),
             .isColour = image.colourModel() == ColourModel::Srgb,
             .fullScale = image.details().fullScale},
            image.samples()};
}

} // namespace

void VolumeLearner::remember(const VolumeLearner& other) {
    BackendChoice own = mBackends;
    *this = other;
    mBackends = std::move(own);
}

void VolumeLearner::teach(Teacher& teacher, std::optional<int> level) {
    const io::LoadedImage loaded =
        io::isReadWhole(teacher.entry) ? io::loadVolume(teacher.entry) : io::loadImage(teacher.entry);
    const Volume volume = loaded.volume ? *loaded.volume : volumeOfPicture(*loaded.image);
    withContext("cannot learn from " + teacher.entry.path.string(), [&] {
        const LabelStore strokes = teacher.entry.strokes.decode(loaded.size(), loaded.slices());
        teacher.level = workingLevel(volume, strokes);
        runWithFallback(mBackends, [&](Backend& backend) {
            teacher.lesson = std::make_shared<const VoxelLesson>(
                lessonFrom(backend.sibling(), volume, strokes, level.value_or(teacher.level)));
        });
    });
}

std::shared_ptr<const VoxelLesson> VolumeLearner::learn(std::span<const io::ProjectImage> images,
                                                        const Volume* pupil,
                                                        std::optional<std::size_t> without,
                                                        const Monitor& monitor) {
    const auto isOtherVolume = [&](const io::ProjectImage& entry) {
        return entry.isPaintedVolume() && !(without && &entry == &images[*without]);
    };
    const bool picturesTeach =
        pupil != nullptr && pupil->layout().extent.z == 1 && std::ranges::none_of(images, isOtherVolume);
    std::vector<Teacher*> teachers;
    LabelSet labels;
    for (std::size_t index = 0; index < images.size(); ++index) {
        if (const io::ProjectImage& entry = images[index];
            picturesTeach ? index != without && !entry.strokes.empty() : isOtherVolume(entry)) {
            monitor(static_cast<double>(index) / static_cast<double>(images.size()));
            Teacher& teacher = *teachers.emplace_back(&mTeachers[{entry.path.native(), entry.page}]);
            if (!teacher.lesson || teacher.entry.strokes != entry.strokes ||
                teacher.entry.axes != entry.axes || teacher.entry.spacing != entry.spacing) {
                teach(teacher = {entry}, std::nullopt);
            }
            std::ranges::for_each(entry.strokes.labels(), [&](LabelId id) { labels.set(id); });
        }
    }
    if (labels.count() < 2) {
        return nullptr;
    }

    std::ranges::sort(teachers, {}, [](const Teacher* teacher) {
        return std::string_view(io::asText(*teacher->entry.strokes.bytes()));
    });
    const int finest = (*std::ranges::min_element(teachers, {}, &Teacher::level))->level;
    std::vector<std::shared_ptr<const VoxelLesson>> lessons;
    std::vector<const Examples*> examples;
    for (Teacher* teacher : teachers) {
        if (teacher->lesson->level != finest) {
            teach(*teacher, finest);
        }
        examples.push_back(&lessons.emplace_back(teacher->lesson)->examples);
    }
    if (lessons != mMergedFrom) {
        mMerged = std::make_shared<const VoxelLesson>(VoxelLesson{joinVoxelExamples(examples), finest});
        mMergedFrom = std::move(lessons);
    }
    return mMerged;
}

} // namespace daub
