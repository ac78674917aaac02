#pragma once

#include "gui/tasks/task.h"

#include <QTimer>
#include <QWidget>

namespace daub::gui {

/// A bar and a Cancel button for the status bar, which show while a task takes long.
class TaskProgress : public QWidget {
    Q_OBJECT

public:
    TaskProgress(Task& task, const char* name, const QString& activity);

signals:
    /// The task has been stopped by the button.
    void cancelled();

private:
    QTimer mDelay;
};

} // namespace daub::gui
