#include "gui/project/project_model.h"

#include <utility>

namespace daub::gui {

ProjectModel::ProjectModel(OpenProject& project, const Document& document, const BackendChoice& backends)
    : mProject(project), mDocument(document), mLearner(backends.siblings()) {
    // This must precede the edits that follow a new picture, which would go to the solver with the old model.
    connect(&document, &Document::pictureChanged, this, [this] {
        forget();
        mWasPainted = !mDocument.paintedLabels().empty();
    });
    connect(&project, &OpenProject::turned, this, &ProjectModel::refresh);
    connect(&project, &OpenProject::settingsEdited, this, &ProjectModel::refresh);
    connect(&project, &OpenProject::strokesEdited, this, &ProjectModel::noteStrokes);
    connect(&project, &OpenProject::imagesChanged, this, [this] {
        forget();
        refresh();
    });
    connect(&mTask, &Task::busyChanged, this, &ProjectModel::progressChanged);
    connect(&mTask, &Task::progressed, this, [this](int percent) {
        mPercent = percent;
        emit progressChanged();
    });
}

std::shared_ptr<const Appearance> ProjectModel::appearance() const {
    return isWanted() ? mAppearance : nullptr;
}

std::optional<int> ProjectModel::progress() const {
    return mTask.isBusy() && isWanted() ? std::optional(mPercent) : std::nullopt;
}

bool ProjectModel::isWanted() const {
    const std::optional<std::size_t> shown = mProject.shown();
    return shown && !mProject.image(*shown).withoutResult &&
           (mProject.image(*shown).keepsModel || mDocument.paintedLabels().size() < 2);
}

void ProjectModel::noteStrokes() {
    const bool painted = !mDocument.paintedLabels().empty();
    const bool firstStroke = !std::exchange(mWasPainted, painted) && painted;
    // Where position plays no part anyway, strokes are corrections to the result that is shown.
    if (firstStroke && mWasUsed && mDocument.parameters().density.alpha == 0) {
        mProject.setKeepsModel(*mProject.shown(), true);
    }
    if (mWasUsed && !isWanted()) {
        emit outgrown();
    }
    refresh();
}

void ProjectModel::forget() {
    mTask.cancel();
    mLearningWith.reset();
    mAppearance.reset();
    mError.clear();
}

void ProjectModel::refresh() {
    if (mLearningWith && !learnAlike(*mLearningWith, mDocument.parameters())) {
        forget();
    }
    if (!mLearningWith && isWanted() && mProject.count() > 1) {
        mLearningWith = mDocument.parameters();
        mPercent = 0;
        const std::size_t image = *mProject.shown();
        io::Project project = mProject.outline();
        project.images[image].keepsModel = true; // its stored strokes may since have been erased
        mTask.start([this, project,
                     image](const Monitor& monitor) { return mLearner.modelFor(project, image, monitor); },
                    [this](std::shared_ptr<const Appearance> learnt) {
                        mAppearance = std::move(learnt);
                        refresh();
                    },
                    [this](const QString& cause) {
                        mError = cause;
                        emit progressChanged();
                    });
    }
    if (const bool used = appearance() != nullptr; std::exchange(mWasUsed, used) != used) {
        emit appearanceChanged();
    }
}

} // namespace daub::gui
