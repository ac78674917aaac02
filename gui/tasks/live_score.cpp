#include "gui/tasks/live_score.h"

#include "engine/workspace/evaluation/score.h"

namespace daub::gui {

LiveScore::LiveScore(Worker& worker, Canvas& canvas) : mCanvas(canvas) {
    connect(&worker, &Worker::updated, this, &LiveScore::receive);
    connect(&worker, &Worker::submitted, this, &LiveScore::outdate);
    connect(&canvas, &Canvas::truthChanged, this, [this] {
        mScoring.cancel();
        mCanvas.setCaption(mCanvas.truth() ? tr("No score until the result settles") : QString());
        scoreLabels();
    });
}

void LiveScore::outdate() {
    mLabels.reset();
    mScoring.cancel();
    mCanvas.dimCaption();
}

void LiveScore::receive(const Update& update) {
    if (update.image.lock() != mCanvas.document().picture().image) {
        return;
    }
    outdate();
    mLabels = update.settledLabels;
    if (mCanvas.truth() && update.frame && !update.frame->labels) {
        mCanvas.setCaption(tr("No result to score"));
    }
    scoreLabels();
}

void LiveScore::scoreLabels() {
    if (!mCanvas.truth() || !mLabels) {
        return;
    }
    mScoring.start(
        [truth = mCanvas.truth(), labels = mLabels](const Monitor&) { return score(*truth, *labels); },
        [this](const Score& found) {
            mCanvas.setCaption(tr("Dice %L1    IoU %L2    Boundary %L3")
                                   .arg(found.dice, 0, 'f', 3)
                                   .arg(found.iou, 0, 'f', 3)
                                   .arg(found.boundary, 0, 'f', 3));
        },
        [this](const QString& cause) { mCanvas.setCaption(tr("No score: %1").arg(cause)); });
}

} // namespace daub::gui
