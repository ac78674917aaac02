#pragma once

#include "engine/workspace/folder_survey.h"
#include "gui/document/document.h"
#include "gui/tasks/task.h"

#include <deque>

namespace daub::gui {

/// Finds, off the GUI thread, how unlike the painted images each of the others is, and tells the document.
class FolderDoubts : public QObject {
    Q_OBJECT

public:
    FolderDoubts(Document& document, const BackendChoice& backends);

    bool isIdle() const { return !mTask.isBusy(); }
    /// Takes in the strokes of the image shown too.
    void survey() { refresh(mDocument.snapshot()); }
    /// Does so, and then emits `found`.
    void findNeediest();

signals:
    void surveyed();
    /// The strangest image but the current one, if any is known.
    void found(std::optional<std::size_t> index);

private:
    void refresh(io::Project project);
    void surveyNext();

    Document& mDocument;
    std::shared_ptr<const io::Project> mProject;
    std::deque<std::size_t> mWaiting;
    bool mIsAsked = false;
    FolderSurvey mSurvey; ///< Only the task uses it.
    Task mTask;
};

} // namespace daub::gui
