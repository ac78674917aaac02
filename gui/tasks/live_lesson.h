#pragma once

#include "engine/workspace/volume_learner.h"
#include "gui/document/document.h"
#include "gui/tasks/task.h"

namespace daub::gui {

/// What the strokes on other volumes teach about the one that is shown, learnt off the GUI thread.
class LiveLesson : public QObject {
    Q_OBJECT

public:
    LiveLesson(const Document& document, const BackendChoice& backends);

    /// Null unless the volume wants it, and it has been learnt.
    std::shared_ptr<const VoxelLesson> lesson() const { return mDocument.wantsModel() ? mLesson : nullptr; }
    /// Why it could not be learnt, if the volume wants it.
    QString error() const { return mDocument.wantsModel() ? mError : QString(); }
    bool isIdle() const { return !mTask.isBusy(); }

signals:
    void changed();

private:
    void learn();

    const Document& mDocument;
    std::shared_ptr<const VoxelLesson> mLesson;
    QString mError;
    VolumeLearner mLearner; ///< Only the task uses it.
    Task mTask;
};

} // namespace daub::gui
