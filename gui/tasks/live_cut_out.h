#pragma once

#include "gui/canvas/canvas.h"
#include "gui/dialogs/notices.h"
#include "gui/tasks/live_objects.h"

namespace daub::gui {

/// Mattes the settled result while the canvas shows the cut-out, and for the clipboard.
class LiveCutOut : public QObject {
    Q_OBJECT

public:
    LiveCutOut(const LiveObjects& objects, Canvas& canvas, Notices& notices);

    /// As soon as it is ready.
    void copy();
    bool isIdle() const { return !mTask.isBusy(); }

private:
    void refresh();
    void deliver();

    const LiveObjects& mObjects;
    Canvas& mCanvas;
    Notices& mNotices;
    std::shared_ptr<const LabelMap> mLabels; ///< With the next two, what was asked for last.
    LabelId mBackground = unpainted;
    Runs mBand;
    QImage mPixels; ///< Null until that is ready.
    bool mIsToBeCopied = false;
    Task mTask;
};

} // namespace daub::gui
