#include "gui/tasks/live_lesson.h"

namespace daub::gui {

LiveLesson::LiveLesson(const Document& document, const BackendChoice& backends)
    : mDocument(document), mLearner(backends.siblings()) {
    // This must precede the edits that follow a new picture, which would go to the solver with the old
    // lesson.
    connect(&document, &Document::pictureChanged, this, [this] {
        if (!mDocument.isSameVolume()) {
            mLesson.reset();
        }
    });
    connect(&document, &Document::turned, this, &LiveLesson::learn);
    connect(&document, &Document::imagesChanged, this, &LiveLesson::learn);
    connect(&document, &Document::imageChanged, this, [this] {
        if (mLesson) {
            emit changed();
        }
    });
}

void LiveLesson::learn() {
    mTask.cancel();
    mError.clear();
    if (!mDocument.volume() || (mDocument.count() < 2 && !mLesson)) {
        return;
    }
    const auto conclude = [this](std::shared_ptr<const VoxelLesson> lesson, const QString& error) {
        mLesson = std::move(lesson);
        mError = error;
        emit changed();
    };
    mTask.start(
        [this, project = mDocument.outline(), shown = mDocument.shown(), pupil = mDocument.volume()](
            const Monitor& monitor) { return mLearner.learn(project.images, pupil.get(), shown, monitor); },
        [conclude](std::shared_ptr<const VoxelLesson> lesson) { conclude(std::move(lesson), {}); },
        [conclude](const QString& cause) { conclude(nullptr, cause); });
}

} // namespace daub::gui
