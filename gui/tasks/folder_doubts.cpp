#include "gui/tasks/folder_doubts.h"

#include <algorithm>

namespace daub::gui {

FolderDoubts::FolderDoubts(Document& document, const BackendChoice& backends)
    : mDocument(document), mSurvey(backends.siblings()) {
    for (const auto change : {&Document::replaced, &Document::imagesChanged}) {
        connect(&document, change, this, [this] {
            mProject.reset();
            mIsAsked = false;
            refresh(mDocument.outline());
        });
    }
    for (const auto change : {&Document::turned, &Document::settingsEdited}) {
        connect(&document, change, this, [this] { refresh(mDocument.outline()); });
    }
    // Going elsewhere would spoil what the user has since begun.
    for (const auto change : {&Document::strokesEdited, &Document::currentChanged}) {
        connect(&document, change, this, [this] { mIsAsked = false; });
    }
}

void FolderDoubts::findNeediest() {
    mIsAsked = true;
    survey();
}

void FolderDoubts::refresh(io::Project project) {
    const auto strokesOf = [](const io::ProjectImage& entry) { return entry.strokes.bytes(); };
    if (!mProject || !trainAlike(project.parameters, mProject->parameters) ||
        !std::ranges::equal(project.images, mProject->images, {}, strokesOf, strokesOf)) {
        mTask.cancel();
        mProject = std::make_shared<const io::Project>(std::move(project));
        const bool canTell =
            mProject->parameters.features.classifier &&
            std::ranges::any_of(mProject->images, [](const auto& entry) { return !entry.strokes.empty(); });
        mWaiting.clear();
        for (std::size_t step = 0; step < mDocument.count(); ++step) {
            const std::size_t index = (mDocument.current() + step) % mDocument.count();
            if (canTell && mProject->images[index].strokes.empty()) {
                mWaiting.push_back(index);
            } else {
                mDocument.noteStrangeness(index, {});
            }
        }
    }
    if (const auto shown = std::ranges::find(mWaiting, mDocument.current()); shown != mWaiting.end()) {
        std::rotate(mWaiting.begin(), shown, mWaiting.end());
    }
    if (!mTask.isBusy()) {
        surveyNext();
    }
}

void FolderDoubts::surveyNext() {
    if (!mWaiting.empty()) {
        const std::size_t index = mWaiting.front();
        mWaiting.pop_front();
        const auto note = [this, index](std::optional<double> strangeness) {
            mDocument.noteStrangeness(index, strangeness);
            surveyNext();
        };
        mTask.start([this, index, project = mProject](
                        const Monitor& monitor) { return mSurvey.strangeness(*project, index, monitor); },
                    note, [note](const QString& /*cause*/) { note({}); });
        return;
    }
    emit surveyed();
    if (std::exchange(mIsAsked, false)) {
        std::optional<std::size_t> strangest;
        for (std::size_t index = 0; index < mDocument.count(); ++index) {
            if (index != mDocument.current() &&
                mDocument.strangeness(index) >
                    (strangest ? mDocument.strangeness(*strangest) : std::nullopt)) {
                strangest = index;
            }
        }
        emit found(strangest);
    }
}

} // namespace daub::gui
