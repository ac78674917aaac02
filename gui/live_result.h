#pragma once

#include "gui/canvas/canvas.h"
#include "gui/project/navigator.h"
#include "gui/project/project_model.h"
#include "gui/solver/worker.h"

namespace daub::gui {

/// Keeps the canvas showing the document's result: edits go to the worker and its frames come back,
/// and when there is nothing to show the canvas says why.
class LiveResult : public QObject {
    Q_OBJECT

public:
    LiveResult(const Document& document, const OpenProject& project, const Navigator& navigator,
               const ProjectModel& model, Worker& worker, Canvas& canvas);

signals:
    void areasChanged(const daub::LabelAreas& areas);

private:
    Parameters parametersInUse() const;
    bool isFrozen() const { return mProject.frozenResult().size().area() > 0; }
    void submit();
    void requestFrames();
    void receive(const Update& update);
    QString hint() const;
    QString hintWithoutResult() const;
    void refreshHint();

    const Document& mDocument;
    const OpenProject& mProject;
    const Navigator& mNavigator;
    const ProjectModel& mModel;
    Worker& mWorker;
    Canvas& mCanvas;
    Parameters mSubmitted;
    Field mRequestedField = Field::None;
    LabelAreas mAreas{};
    QString mError;
    bool mOutOfDate = false; ///< Paused before the solver had anything for the latest edit.
};

} // namespace daub::gui
