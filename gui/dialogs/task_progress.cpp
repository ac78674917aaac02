#include "gui/dialogs/task_progress.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QStatusBar>
#include <QToolButton>

namespace daub::gui {

TaskProgress::TaskProgress(QMainWindow& window, Task& task, const char* name, const QString& activity) {
    setObjectName(name);
    auto* bar = new QProgressBar;
    bar->setAccessibleName(activity);
    bar->setFormat(activity + " %p%");
    bar->setFixedSize(fontMetrics().horizontalAdvance(activity) + 90, fontMetrics().height() + 2);
    auto* cancel = new QToolButton;
    cancel->setText(tr("Cancel"));
    cancel->setFixedHeight(bar->height());
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(bar);
    row->addWidget(cancel);
    hide();
    window.statusBar()->insertPermanentWidget(1, this);

    mDelay.setSingleShot(true);
    mDelay.setInterval(std::chrono::milliseconds(300));
    connect(&mDelay, &QTimer::timeout, this, &QWidget::show);
    connect(&task, &Task::progressed, bar, &QProgressBar::setValue);
    connect(&task, &Task::busyChanged, this, [this](bool busy) {
        if (busy) {
            mDelay.start();
        } else {
            mDelay.stop();
            hide();
        }
    });
    connect(cancel, &QToolButton::clicked, &task, [this, &task] {
        if (task.isBusy()) {
            task.cancel();
            emit cancelled();
        }
    });
}

} // namespace daub::gui
