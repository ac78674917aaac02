#pragma once

#include "gui/tasks/live_model.h"

namespace daub::gui {

/// Runs the encoders on the image that is shown, and then on the next one, off the GUI thread.
class LiveEmbeddings : public QObject {
    Q_OBJECT

public:
    LiveEmbeddings(const Document& document, const LiveModel& model, const BackendChoice& backends);

    /// Null until they are ready.
    std::shared_ptr<const Embeddings> embeddings() const;
    /// Whether the built-in cues alone give the result that is shown, until the encoders are ready.
    bool isAwaited() const;
    /// Of the image's own encoding, once that has begun.
    std::optional<int> progress() const { return mTask.isBusy() ? mPercent : std::nullopt; }
    /// Why the encoders that the settings ask for cannot run; otherwise empty.
    QString error() const;
    bool isIdle() const { return !mTask.isBusy() && !mAhead.isBusy(); }
    /// After encoders have been installed.
    void retry();

signals:
    void embeddingsChanged();
    void statusChanged();

private:
    bool isAboutWhatIsShown() const;
    void refresh();
    void conclude(std::shared_ptr<const Embeddings> embeddings, const QString& error);
    void encodeAhead();

    const Document& mDocument;
    const LiveModel& mModel;
    BackendChoice mBackends;
    BackendChoice mBackendsAhead;
    std::weak_ptr<const Image> mImage; ///< With the encoders, what the members below are about.
    Encoders mEncoders = Encoders::None;
    std::shared_ptr<const Embeddings> mEmbeddings;
    QString mError;
    std::optional<int> mPercent;
    bool mEditedMeanwhile = false;
    std::optional<std::size_t> mIndexAhead;
    Task mTask;
    Task mAhead;
};

} // namespace daub::gui
