#pragma once

#include "gui/canvas/canvas.h"
#include "gui/tasks/worker.h"

#include <QLabel>
#include <QStatusBar>

namespace daub::gui {

/// Says where the work runs and why, how results reach the screen, and how long the last one took.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    /// `backendNote` says why the GPU is not in use, if it is not.
    StatusBar(const Canvas& canvas, const Worker& worker, const QString& backendNote);

    /// The device, and on a second line why it is not the GPU if there is a reason.
    QString describeBackend() const;

private:
    QLabel* addField(const char* name, const QString& widestNumber = {});
    void display(const Update& update);
    void displayPath(const DisplayPath& path);

    QString mBackendNote;
    QLabel* mNote;
    QLabel* mDevice;
    QLabel* mPath;
    QLabel* mTime;
    QLabel* mZoom;
};

} // namespace daub::gui
