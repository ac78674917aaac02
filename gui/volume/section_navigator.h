#pragma once

#include "gui/canvas/canvas_input.h"
#include "gui/document/document.h"
#include "gui/tasks/task.h"

#include <QTimer>

namespace daub::gui {

/// Brings into the document what is in sight of a volume or a slide: the slice that the user has gone to, and
/// of a large one the area and the level that the canvas shows. It reads off the GUI thread.
class SectionNavigator : public QObject {
    Q_OBJECT

public:
    SectionNavigator(Document& document, const Canvas& canvas, const CanvasInput& input);

    /// Where the three views cross, at full size.
    Voxel place() const { return mPlace; }
    int frame() const { return mFrame; }
    /// Or as near as the volume reaches.
    void goTo(Voxel place, int frame);
    bool isIdle() const { return !mTask.isBusy() && !mRest.isActive(); }

signals:
    void moved();
    /// The section that was wanted is in the document.
    void arrived();
    void failed(const QString& cause);

private:
    Region wanted() const;
    void proceed();

    Document& mDocument;
    const Canvas& mCanvas;
    const CanvasInput& mInput;
    Voxel mPlace;
    int mFrame = 0;
    QTimer mRest; ///< Waits for the view to stop moving, or for a stroke to end.
    Task mTask;
};

} // namespace daub::gui
