#pragma once

#include "gui/panels/convergence_plot.h"
#include "gui/tasks/worker.h"

#include <QLabel>
#include <QMenu>

namespace daub::gui {

/// Runs, pauses, steps and resets the solver, and shows how far it has come.
class SolverPanel : public QWidget {
    Q_OBJECT

public:
    /// Its commands go into `menu`.
    SolverPanel(Worker& worker, QMenu& menu);

private:
    void display(const Update& update);
    QString describe(const Update& update) const;

    Worker& mWorker;
    QLabel* mState;
    QLabel* mIterations = new QLabel;
    ConvergencePlot* mPlot = new ConvergencePlot;
};

} // namespace daub::gui
