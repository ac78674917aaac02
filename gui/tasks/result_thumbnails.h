#pragma once

#include "gui/document/document.h"
#include "gui/tasks/live_objects.h"
#include "gui/tasks/task.h"

#include <QTimer>

namespace daub::gui {

/// Small copies of the results of a folder's images. Those that are asked for are solved in the background,
/// without the encoders, a moment after the last edit. The image in hand has its real result.
class ResultThumbnails : public QObject {
    Q_OBJECT

public:
    ResultThumbnails(const Document& document, const LiveObjects& objects, const BackendChoice& backends);

    /// Empty while there is none.
    LabelMap of(std::size_t image);
    bool isIdle() const { return !mTask.isBusy(); }

signals:
    void changed(std::size_t image);

private:
    struct Thumbnail {
        io::Bytes png; ///< Of its labels, as a folder may have many thousands.
        bool isCurrent = false;
        bool restsOnOthers = true; ///< Whether other images' strokes have a say in it.
    };

    void reset();
    void outdate(bool all);
    void solveNext();

    const Document& mDocument;
    std::vector<Thumbnail> mThumbnails;
    std::vector<std::size_t> mWanted;            ///< The newest first.
    std::shared_ptr<const io::Project> mProject; ///< Null once an edit has outdated it.
    Parameters mParameters;
    QTimer mPause;
    std::shared_ptr<const io::Project> mSolving; ///< Only the task uses this and the solver.
    Workspace mSolver;
    Task mTask;
};

} // namespace daub::gui
