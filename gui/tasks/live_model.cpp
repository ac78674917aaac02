#include "gui/tasks/live_model.h"

#include <utility>

namespace daub::gui {

LiveModel::LiveModel(Document& document, const BackendChoice& backends)
    : mDocument(document), mLearner(backends.siblings()), mEncodingLearner(backends.siblings()) {
    // This must precede the edits that follow a new picture, which would go to the solver with the old model.
    connect(&document, &Document::pictureChanged, this, [this] {
        forget();
        mWasPainted = !mDocument.paintedLabels().empty();
    });
    connect(&document, &Document::turned, this, &LiveModel::refresh);
    connect(&document, &Document::settingsEdited, this, &LiveModel::refresh);
    connect(&document, &Document::strokesEdited, this, &LiveModel::noteStrokes);
    connect(&document, &Document::imagesChanged, this, &LiveModel::learnAgain);
    connect(&document, &Document::imageChanged, this, &LiveModel::refresh);
    connect(&mTask, &Task::busyChanged, this, &LiveModel::progressChanged);
    connect(&mTask, &Task::progressed, this, [this](int percent) {
        mPercent = percent;
        emit progressChanged();
    });
}

std::shared_ptr<const TrainedModel> LiveModel::trained() const {
    return isWanted() ? mTrained : nullptr;
}

std::optional<int> LiveModel::progress() const {
    return mTask.isBusy() && isWanted() && !mTrained ? std::optional(mPercent) : std::nullopt;
}

bool LiveModel::isWanted() const {
    const std::optional<std::size_t> shown = mDocument.shown();
    return shown && !mDocument.volume() && !mDocument.entry(*shown).withoutResult && mDocument.wantsModel();
}

void LiveModel::noteStrokes() {
    const bool painted = !mDocument.paintedLabels().empty();
    const bool firstStroke = !std::exchange(mWasPainted, painted) && painted;
    // Where position plays no part anyway, or in a series of like images, strokes correct the result that is
    // shown.
    if (firstStroke && mWasUsed && (mDocument.parameters().density.alpha == 0 || mWasFamiliar)) {
        mDocument.setKeepsModel(*mDocument.shown(), true);
        emit kept();
    }
    if (mWasUsed && !isWanted()) {
        emit outgrown();
    }
    refresh();
}

void LiveModel::learnAgain() {
    forget();
    refresh();
}

void LiveModel::learnWithEncoders() {
    mTask.start(
        [this, project = mDocument.outline(), shown = mDocument.shown()](const Monitor& monitor) {
            return mEncodingLearner.learn(project.images, project.parameters, shown, monitor);
        },
        [this](std::shared_ptr<const TrainedModel> learnt) {
            mTrained = std::move(learnt);
            emit modelChanged();
        },
        [this](const QString& cause) {
            mEncodingError = cause;
            emit progressChanged();
        });
}

void LiveModel::forget() {
    mTask.cancel();
    mLearningWith.reset();
    mTrained.reset();
    mError.clear();
    mEncodingError.clear();
}

void LiveModel::refresh() {
    if (const std::optional<std::size_t> shown = mDocument.shown(); shown && !mWasPainted) {
        mWasFamiliar = mDocument.strangeness(*shown) && !mDocument.isDoubtful(*shown);
    }
    if (mLearningWith && !trainAlike(*mLearningWith, mDocument.parameters())) {
        forget();
    }
    if (!mLearningWith && isWanted() && mDocument.count() > 1) {
        mLearningWith = mDocument.parameters();
        mPercent = 0;
        mTask.start(
            [this, project = mDocument.outline(), shown = mDocument.shown()](const Monitor& monitor) {
                Parameters builtIn = project.parameters;
                builtIn.encoders = Encoders::None;
                return mLearner.learn(project.images, builtIn, shown, monitor);
            },
            [this](std::shared_ptr<const TrainedModel> learnt) {
                mTrained = std::move(learnt);
                if (mTrained && mDocument.parameters().encodersInUse() != Encoders::None) {
                    learnWithEncoders();
                }
                refresh();
            },
            [this](const QString& cause) {
                mError = cause;
                emit progressChanged();
            });
    }
    if (const bool used = trained() != nullptr; std::exchange(mWasUsed, used) != used) {
        emit modelChanged();
    }
}

} // namespace daub::gui
