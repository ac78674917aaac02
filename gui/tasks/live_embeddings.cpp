#include "gui/tasks/live_embeddings.h"

#include "engine/io/project/project_images.h"
#include "engine/workspace/encoding.h"

namespace daub::gui {

LiveEmbeddings::LiveEmbeddings(const Document& document, const LiveModel& model,
                               const BackendChoice& backends)
    : mDocument(document), mModel(model), mBackends(backends.siblings()),
      mBackendsAhead(backends.siblings()) {
    for (const auto change : {&Document::turned, &Document::strokesEdited, &Document::settingsEdited}) {
        connect(&document, change, this, &LiveEmbeddings::refresh);
    }
    connect(&model, &LiveModel::modelChanged, this, &LiveEmbeddings::refresh);
    connect(&model, &LiveModel::progressChanged, this, &LiveEmbeddings::statusChanged);
    connect(&mTask, &Task::busyChanged, this, &LiveEmbeddings::statusChanged);
    connect(&mTask, &Task::progressed, this, [this](int percent) {
        if (percent > 0) {
            mPercent = percent;
            emit statusChanged();
        }
    });
}

bool LiveEmbeddings::isAboutWhatIsShown() const {
    return mImage.lock() == mDocument.image() && mEncoders == mDocument.parameters().encodersInUse();
}

std::shared_ptr<const Embeddings> LiveEmbeddings::embeddings() const {
    return isAboutWhatIsShown() ? mEmbeddings : nullptr;
}

bool LiveEmbeddings::isAwaited() const {
    return error().isEmpty() && (mModel.awaitsEncoders() || (mTask.isBusy() && !embeddings()));
}

QString LiveEmbeddings::error() const {
    return mEncoders != mDocument.parameters().encodersInUse() ? QString()
           : mError.isEmpty()                                  ? mModel.encodingError()
                                                               : mError;
}

void LiveEmbeddings::retry() {
    mImage.reset();
    refresh();
}

void LiveEmbeddings::refresh() {
    if (!isAboutWhatIsShown()) {
        mTask.cancel();
        // Work on the very image that is now shown is worth waiting for.
        if (mDocument.current() != mIndexAhead || mEncoders != mDocument.parameters().encodersInUse()) {
            mAhead.cancel();
        }
        mIndexAhead.reset();
        mImage = mDocument.image();
        mEncoders = mDocument.parameters().encodersInUse();
        mEmbeddings.reset();
        mError.clear();
        emit statusChanged();
    }
    // Strokes may call for a finer grid, and so for more tiles, but must not interrupt the encoders.
    mEditedMeanwhile = mTask.isBusy();
    if (mEditedMeanwhile || mEncoders == Encoders::None || !mDocument.hasPicture() || mDocument.volume() ||
        mDocument.isFrozen() || !mError.isEmpty()) {
        return;
    }
    Inputs inputs = mDocument.inputs(mModel.trained());
    inputs.embeddings = mEmbeddings;
    mPercent.reset();
    mTask.start(
        [this, inputs](const Monitor& monitor) {
            return isEncoded(inputs) ? inputs.embeddings : embeddingsFor(mBackends, inputs, monitor);
        },
        [this](std::shared_ptr<const Embeddings> embeddings) { conclude(std::move(embeddings), {}); },
        [this](const QString& cause) { conclude(nullptr, cause); });
}

void LiveEmbeddings::conclude(std::shared_ptr<const Embeddings> embeddings, const QString& error) {
    mError = error;
    if (embeddings != mEmbeddings) {
        mEmbeddings = std::move(embeddings);
        emit embeddingsChanged();
    }
    emit statusChanged();
    if (mEditedMeanwhile) {
        refresh();
    } else if (mEmbeddings) {
        encodeAhead();
    }
}

void LiveEmbeddings::encodeAhead() {
    const std::size_t next = mDocument.current() + 1;
    if (next >= mDocument.count() || mDocument.entry(next).done || std::exchange(mIndexAhead, next) == next) {
        return;
    }
    // The process keeps the result, and any failure shows when the image is gone to.
    mAhead.start(
        [this, entry = mDocument.entry(next),
         shown = mDocument.inputs(mModel.trained())](const Monitor& monitor) {
            const io::LoadedImage loaded = io::loadImage(entry);
            if (loaded.volume) {
                return false;
            }
            const std::shared_ptr<const Image>& image = loaded.image;
            // Its model is not learnt yet, but will most likely have the grid of the image shown.
            const bool isAlike = entry.strokes.empty() && image->size() == shown.image->size();
            const Inputs inputs{image, entry.strokes.decode(image->size()),
                                isAlike ? effectiveParameters(shown) : shown.parameters};
            return embeddingsFor(mBackendsAhead, inputs, monitor) != nullptr;
        },
        [](bool /*encoded*/) {}, [](const QString& /*cause*/) {});
}

} // namespace daub::gui
