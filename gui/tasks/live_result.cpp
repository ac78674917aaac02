#include "gui/tasks/live_result.h"

#include "engine/filters/filter_features.h"
#include "gui/text.h"

#include <algorithm>

namespace daub::gui {

LiveResult::LiveResult(const Document& document, const Navigator& navigator, const LiveModel& model,
                       const LiveLesson& lesson, const LiveEmbeddings& embeddings, Worker& worker,
                       Canvas& canvas)
    : mDocument(document), mNavigator(navigator), mModel(model), mLesson(lesson), mEmbeddings(embeddings),
      mWorker(worker), mCanvas(canvas) {
    connect(&navigator, &Navigator::stateChanged, this, &LiveResult::refreshHint);
    connect(&model, &LiveModel::progressChanged, this, &LiveResult::refreshHint);
    connect(&model, &LiveModel::modelChanged, this, &LiveResult::submit);
    connect(&lesson, &LiveLesson::changed, this, &LiveResult::submit);
    connect(&embeddings, &LiveEmbeddings::embeddingsChanged, this, &LiveResult::submit);
    connect(&document, &Document::imageChanged, this, &LiveResult::refreshHint);
    connect(&document, &Document::frozenResultChanged, this, &LiveResult::submit);
    connect(&document, &Document::scribblesChanged, this, &LiveResult::submit);
    connect(&document, &Document::parametersChanged, this, [this] {
        if (parametersInUse() != mSubmitted) {
            submit();
        }
    });
    connect(&document, &Document::currentLabelChanged, this, [this] {
        if (mCanvas.settings().view == View::Likelihood) {
            requestFrames();
        }
        refreshHint();
    });
    connect(&document, &Document::labelsChanged, this, [this] {
        if (mCanvas.settings().view == View::SoftSolution) {
            requestFrames();
        }
        refreshHint();
    });
    connect(&canvas, &Canvas::settingsChanged, this, [this] {
        if (fieldOf(mCanvas.settings().view) != mRequestedField || mCanvas.settings().cue != mRequestedCue) {
            requestFrames();
        }
        refreshHint();
    });
    connect(&canvas, &Canvas::displayPathChanged, this, &LiveResult::requestFrames);
    connect(&worker, &Worker::updated, this, &LiveResult::receive);
    connect(&worker, &Worker::statusChanged, this, [this] { emit areasChanged(mAreas); });
    connect(&document, &Document::pictureChanged, this, [this] {
        mAreas = {};
        mError.clear();
    });
    refreshHint();
}

Parameters LiveResult::parametersInUse() const {
    Parameters parameters = mDocument.parameters();
    parameters.features.filters = inUse(parameters.features.filters);
    parameters.objects = {};
    return parameters;
}

void LiveResult::submit() {
    mSubmitted = parametersInUse();
    Inputs inputs = mDocument.inputs(mModel.trained());
    inputs.embeddings = mEmbeddings.embeddings();
    mWorker.submit({std::move(inputs), mDocument.isFrozen() || mDocument.hasImport(),
                    mDocument.objectInputs().keptLabels,
                    mDocument.volume() ? mDocument.volumeInputs(mLesson.lesson()) : VolumeInputs(),
                    mDocument.section()});
    refreshHint();
}

void LiveResult::requestFrames() {
    mRequestedField = fieldOf(mCanvas.settings().view);
    mRequestedCue = mCanvas.settings().cue;
    mWorker.setFrameRequest({mRequestedField, mDocument.currentLabel(), mDocument.palette(),
                             mCanvas.displayPath().delivery, mRequestedCue});
}

void LiveResult::receive(const Update& update) {
    if (update.image.lock() != mDocument.picture().image) {
        return;
    }
    mError = toQString(update.error);
    mOutOfDate = !update.working && !update.frame && update.progress.busy();
    if (update.frame) {
        mCanvas.showFrame(update.frame, update.field);
        mAreas = update.frame->areas;
        mCueIsIdle = update.field == Field::Likelihood && update.frame->labels && !update.frame->field;
    }
    refreshHint();
}

QString LiveResult::hint() const {
    const std::vector<LabelId>& painted = mDocument.paintedLabels();
    if (mNavigator.isLoading()) {
        return tr("Reading the image…");
    }
    if (!mDocument.hasPicture()) {
        return mNavigator.problem().isEmpty() ? tr("Open an image with Ctrl+O, or drop or paste one here.")
                                              : QString();
    }
    if (!mError.isEmpty()) {
        return tr("There is no result: %1").arg(mError);
    }
    if (mDocument.isFrozen() && !mOutOfDate) {
        return mDocument.hasImport()
                   ? QString()
                   : tr("Done: this result stays as it is. Paint, or press M, to take it up again.");
    }
    if (mDocument.shown() && mDocument.entry(*mDocument.shown()).withoutResult) {
        return tr("Done, without a result. Paint, or press M, to take it up again.");
    }
    if (const QString cause = mModel.error() + mLesson.error(); !cause.isEmpty()) {
        return tr("The other images' strokes cannot be used: %1").arg(cause);
    }
    if (const std::optional<int> percent = mModel.progress(); percent > 0) {
        return tr("Learning from the other images' strokes… %1%").arg(*percent);
    }
    const std::shared_ptr<const TrainedModel> model = mModel.trained();
    if (!model && !mLesson.lesson() && painted.size() < 2 && !mDocument.hasImport()) {
        return mModel.progress() || mIsGuided ? QString() : hintWithoutResult();
    }
    if (mOutOfDate) {
        return tr("The solver is paused. Press Shift+P to run it, or I to step.");
    }
    if (const View view = mCanvas.settings().view; mDocument.volume() && view != View::Uncertainty &&
                                                   (fieldOf(view) != Field::None || view == View::CutOut)) {
        return tr("That view is for pictures, and not for volumes or slides.");
    }
    if (mCanvas.settings().view == View::Errors && !mCanvas.truth()) {
        return tr("Errors show once there is a truth mask. Load one with Ctrl+T.");
    }
    if (mCanvas.settings().view == View::Likelihood &&
        !(model && model->samples.contains(mDocument.currentLabel())) &&
        !std::ranges::binary_search(painted, mDocument.currentLabel())) {
        return tr("The current label has no strokes, and so no likelihood.");
    }
    if (mCanvas.settings().view == View::Likelihood && mCueIsIdle) {
        return tr("That cue has no say here.");
    }
    if (mDocument.shown() && mDocument.isDoubtful(*mDocument.shown())) {
        return tr("This image is unlike the painted ones, so its result is doubtful. Paint on it.");
    }
    return painted.empty() && (model || mLesson.lesson())
               ? tr("This result comes from the other images' strokes. Paint to correct it.")
               : QString();
}

QString LiveResult::hintWithoutResult() const {
    if (mDocument.labels().size() < 2) {
        return tr("At least two labels are needed. Press N to add one.");
    }
    return mDocument.paintedLabels().empty()
               ? tr("Paint a stroke on something that you want to separate.")
               : tr("Now choose another label, with its digit key, and paint on something else.");
}

void LiveResult::setGuided(bool guided) {
    mIsGuided = guided;
    refreshHint();
}

void LiveResult::refreshHint() {
    mCanvas.setHint(hint());
}

} // namespace daub::gui
