#include "gui/panels/solver_panel.h"

#include "gui/widgets/actions.h"
#include "gui/widgets/elided_label.h"
#include "gui/widgets/icons.h"
#include "gui/widgets/input_behaviour.h"
#include "gui/widgets/steady_frame.h"

#include <QBoxLayout>
#include <QSpinBox>

namespace daub::gui {

SolverPanel::SolverPanel(Worker& worker, QMenu& menu)
    : mWorker(worker), mState(new ElidedLabel("solverState")) {
    auto* stepCount = new QSpinBox;
    stepCount->setObjectName("stepCount");
    stepCount->setRange(1, 10000);
    stepCount->setValue(10);
    stepCount->setToolTip(tr("Iterations in one step"));
    stepCount->setAccessibleName(stepCount->toolTip());
    commitOnEnter(stepCount);

    QAction* pause = addCommand(menu, this, {"pause", tr("&Pause"), {Qt::SHIFT | Qt::Key_P}, "pause"},
                                [this] { mWorker.setPaused(!mWorker.isPaused()); });
    QAction* step = addCommand(
        menu, this,
        {"step", tr("&Step"), {Qt::Key_I}, "step", tr("Pauses, then runs the chosen number of iterations")},
        [this, stepCount] {
            stepCount->interpretText();
            mWorker.step(stepCount->value());
        });
    QAction* converge = addCommand(menu, this,
                                   {"converge",
                                    tr("Run to &Convergence"),
                                    {Qt::SHIFT | Qt::Key_I},
                                    "converge",
                                    tr("Goes on to a far smaller gap than the stopping rule asks for")},
                                   [this] { mWorker.converge(); });
    QAction* reset = addCommand(menu, this,
                                {"reset",
                                 tr("&Reset Solver"),
                                 {Qt::Key_R},
                                 "reset",
                                 tr("Starts the solver afresh; strokes and settings stay")},
                                [this] { mWorker.restart(); });
    pause->setIconText(tr("Pause or Run"));
    pause->setToolTip(
        QString("%1 (%2)").arg(nameOf(*pause), pause->shortcut().toString(QKeySequence::NativeText)));

    connect(&worker, &Worker::pausedChanged, pause, [pause](bool paused) {
        pause->setText(paused ? tr("R&un") : tr("&Pause"));
        pause->setIcon(lineIcon(paused ? "run" : "pause"));
    });
    connect(&worker, &Worker::statusChanged, this, &SolverPanel::display);

    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(2);
    buttons->addWidget(makeButton(pause));
    buttons->addWidget(makeButton(step));
    buttons->addWidget(stepCount);
    buttons->addWidget(makeButton(converge));
    buttons->addStretch();
    buttons->addWidget(makeButton(reset));

    mIterations->setObjectName("iterations");
    auto* summary = new QHBoxLayout;
    mIterations->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    summary->addWidget(new SteadyFrame(mState), 1);
    summary->addWidget(new SteadyFrame(mIterations, tr("%L1 iterations").arg(20000)));

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 4, 6, 6);
    column->addLayout(buttons);
    column->addLayout(summary);
    column->addWidget(mPlot, 1);
}

void SolverPanel::display(const Update& update) {
    const Progress& progress = update.progress;
    mState->setText(describe(update));
    mIterations->setText(progress.iterations == 1 ? tr("1 iteration")
                                                  : tr("%L1 iterations").arg(progress.iterations));
    // An empty plot between one stroke sample and the next would only blink.
    if (!progress.history.empty() || !update.working) {
        mPlot->setHistory(progress.history);
    }
}

QString SolverPanel::describe(const Update& update) const {
    if (!update.error.empty()) {
        return tr("Failed");
    }
    if (mWorker.isPaused() && !update.working) {
        return tr("Paused");
    }
    switch (update.progress.phase) {
    case Phase::Waiting:
        return tr("No strokes yet");
    case Phase::Features:
        return tr("Preparing");
    case Phase::Density:
    case Phase::Solving:
        return tr("Solving");
    case Phase::Refining:
        return tr("Refining edges");
    case Phase::Settled:
        break;
    }
    return update.progress.stopReason == StopReason::IterationLimit ? tr("Hit the limit") : tr("Settled");
}

} // namespace daub::gui
