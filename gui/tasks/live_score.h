#pragma once

#include "gui/canvas/canvas.h"
#include "gui/tasks/task.h"
#include "gui/tasks/worker.h"

namespace daub::gui {

/// While the canvas has a truth mask, scores each settled result against it and shows that there.
class LiveScore : public QObject {
    Q_OBJECT

public:
    LiveScore(Worker& worker, Canvas& canvas);

    bool isIdle() const { return !mScoring.isBusy(); }

private:
    void outdate();
    void scoreLabels();
    void receive(const Update& update);

    Canvas& mCanvas;
    std::shared_ptr<const LabelMap> mLabels; ///< Null unless the result has settled.
    Task mScoring;
};

} // namespace daub::gui
