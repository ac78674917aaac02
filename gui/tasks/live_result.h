#pragma once

#include "gui/canvas/canvas.h"
#include "gui/document/navigator.h"
#include "gui/tasks/live_embeddings.h"
#include "gui/tasks/live_lesson.h"
#include "gui/tasks/worker.h"

namespace daub::gui {

/// Keeps the canvas showing the document's result: edits go to the worker and its frames come back,
/// and when there is nothing to show the canvas says why.
class LiveResult : public QObject {
    Q_OBJECT

public:
    LiveResult(const Document& document, const Navigator& navigator, const LiveModel& model,
               const LiveLesson& lesson, const LiveEmbeddings& embeddings, Worker& worker, Canvas& canvas);

    /// While the first steps are shown, the canvas does not repeat them.
    void setGuided(bool guided);

signals:
    void areasChanged(const daub::LabelAreas& areas);

private:
    Parameters parametersInUse() const;
    void submit();
    void requestFrames();
    void receive(const Update& update);
    QString hint() const;
    QString hintWithoutResult() const;
    void refreshHint();

    const Document& mDocument;
    const Navigator& mNavigator;
    const LiveModel& mModel;
    const LiveLesson& mLesson;
    const LiveEmbeddings& mEmbeddings;
    Worker& mWorker;
    Canvas& mCanvas;
    Parameters mSubmitted;
    Field mRequestedField = Field::None;
    std::optional<CueName> mRequestedCue;
    bool mCueIsIdle = false;
    bool mIsGuided = false;
    LabelAreas mAreas{};
    QString mError;
    bool mOutOfDate = false; ///< Paused before the solver had anything for the latest edit.
};

} // namespace daub::gui
