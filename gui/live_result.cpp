#include "gui/live_result.h"

#include "engine/filters/filter_features.h"
#include "gui/text.h"

#include <algorithm>

namespace daub::gui {

LiveResult::LiveResult(const Document& document, Worker& worker, Canvas& canvas)
    : mDocument(document), mWorker(worker), mCanvas(canvas) {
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
        if (fieldOf(mCanvas.settings().view) != mRequestedField) {
            requestFrames();
        }
        refreshHint();
    });
    connect(&canvas, &Canvas::displayPathChanged, this, &LiveResult::requestFrames);
    connect(&worker, &Worker::updated, this, &LiveResult::receive);
    connect(&worker, &Worker::statusChanged, this, [this] { emit areasChanged(mAreas); });
    connect(&document, &Document::pictureChanged, this, [this] { mAreas = {}; });
    refreshHint();
}

Parameters LiveResult::parametersInUse() const {
    Parameters parameters = mDocument.parameters();
    parameters.features.filters = inUse(parameters.features.filters);
    return parameters;
}

void LiveResult::submit() {
    mSubmitted = parametersInUse();
    mWorker.submit({mDocument.picture().image, mDocument.scribbles(), mSubmitted});
    refreshHint();
}

void LiveResult::requestFrames() {
    mRequestedField = fieldOf(mCanvas.settings().view);
    mWorker.setFrameRequest(
        {mRequestedField, mDocument.currentLabel(), mDocument.palette(), mCanvas.displayPath().delivery});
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
    }
    refreshHint();
}

QString LiveResult::hint() const {
    const std::vector<LabelId>& painted = mDocument.paintedLabels();
    if (!mDocument.hasPicture()) {
        return tr("Open an image with Ctrl+O, or drop or paste one here.");
    }
    if (!mError.isEmpty()) {
        return tr("There is no result: %1").arg(mError);
    }
    if (mDocument.labels().size() < 2) {
        return tr("At least two labels are needed. Press N to add one.");
    }
    if (painted.empty()) {
        return tr("Paint a stroke on something that you want to separate.");
    }
    if (painted.size() == 1) {
        return tr("Now choose another label, with its digit key, and paint on something else.");
    }
    if (mOutOfDate) {
        return tr("The solver is paused. Press Shift+P to run it, or I to step.");
    }
    if (mCanvas.settings().view == View::Likelihood &&
        !std::ranges::binary_search(painted, mDocument.currentLabel())) {
        return tr("The current label has no strokes, and so no likelihood.");
    }
    return {};
}

void LiveResult::refreshHint() {
    mCanvas.setHint(hint());
}

} // namespace daub::gui
