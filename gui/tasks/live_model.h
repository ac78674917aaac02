#pragma once

#include "engine/workspace/model_learner.h"
#include "gui/document/document.h"
#include "gui/tasks/task.h"

namespace daub::gui {

/// What the other images' strokes teach about the image that is shown, learnt off the GUI thread.
class LiveModel : public QObject {
    Q_OBJECT

public:
    LiveModel(Document& document, const BackendChoice& backends);

    /// Null unless the image wants it, and it has been learnt with the present strokes and settings.
    std::shared_ptr<const TrainedModel> trained() const;
    /// The percentage done, while the image waits for it.
    std::optional<int> progress() const;
    /// Why it could not be learnt, if the image wants it.
    QString error() const { return isWanted() ? mError : QString(); }
    /// Whether `trained` is a model that the encoders have yet to join.
    bool awaitsEncoders() const { return isWanted() && mTrained && mTask.isBusy(); }
    /// Why they could not.
    QString encodingError() const { return isWanted() ? mEncodingError : QString(); }
    bool isIdle() const { return !mTask.isBusy(); }
    /// After encoders have been installed, for one.
    void learnAgain();

signals:
    void modelChanged();
    void progressChanged();
    /// A second label has been painted, so that the image now stands on its own.
    void outgrown();
    /// The first stroke has made the image keep the model.
    void kept();

private:
    bool isWanted() const;
    void noteStrokes();
    void forget();
    void refresh();
    void learnWithEncoders();

    Document& mDocument;
    std::optional<Parameters> mLearningWith; ///< Set once learning has begun for the image shown.
    std::shared_ptr<const TrainedModel> mTrained;
    QString mError;
    QString mEncodingError;
    int mPercent = 0;
    bool mWasPainted = false;
    bool mWasUsed = false;
    bool mWasFamiliar = false; ///< The image, before its first stroke, was like the painted ones.
    /// Only the task uses these. The first has no encoders to wait for.
    ModelLearner mLearner;
    ModelLearner mEncodingLearner;
    Task mTask;
};

} // namespace daub::gui
