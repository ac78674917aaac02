#pragma once

#include "engine/io/project/model_learner.h"
#include "gui/project/open_project.h"
#include "gui/project/task.h"

namespace daub::gui {

/// What the other images' strokes teach about the image that is shown, learnt off the GUI thread.
class ProjectModel : public QObject {
    Q_OBJECT

public:
    ProjectModel(OpenProject& project, const Document& document, const BackendChoice& backends);

    /// Null unless the image wants it, and it has been learnt with the present strokes and settings.
    std::shared_ptr<const Appearance> appearance() const;
    /// The percentage done, while the image waits for it.
    std::optional<int> progress() const;
    /// Why it could not be learnt, if the image wants it.
    QString error() const { return isWanted() ? mError : QString(); }
    bool isIdle() const { return !mTask.isBusy(); }

signals:
    void appearanceChanged();
    void progressChanged();
    /// A second label has been painted, so that the image now stands on its own.
    void outgrown();

private:
    bool isWanted() const;
    void noteStrokes();
    void forget();
    void refresh();

    OpenProject& mProject;
    const Document& mDocument;
    std::optional<Parameters> mLearningWith; ///< Set once learning has begun for the image shown.
    std::shared_ptr<const Appearance> mAppearance;
    QString mError;
    int mPercent = 0;
    bool mWasPainted = false;
    bool mWasUsed = false;
    io::ModelLearner mLearner; ///< Only the task uses it.
    Task mTask;
};

} // namespace daub::gui
