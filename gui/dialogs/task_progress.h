#pragma once

#include "gui/tasks/task.h"

#include <QMainWindow>
#include <QTimer>

namespace daub::gui {

/// A bar and a Cancel button for the status bar, which show while a task takes long.
class TaskProgress : public QWidget {
    Q_OBJECT

public:
    /// It adds itself to the status bar of `window`, which then owns it.
    TaskProgress(QMainWindow& window, Task& task, const char* name, const QString& activity);

signals:
    /// The task has been stopped by the button.
    void cancelled();

private:
    QTimer mDelay;
};

} // namespace daub::gui
