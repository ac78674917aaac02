#pragma once

#include "gui/dialogs/file_dialogs.h"

namespace daub::gui {

/// Keeps the window open while other threads write files, and reports on each.
class BackgroundWrites : public QObject {
    Q_OBJECT

public:
    BackgroundWrites(QMainWindow& window, FileDialogs& dialogs) : mWindow(window), mDialogs(dialogs) {}

    /// Follow it with one of the next three.
    void begin(const QString& name);
    void succeed(const QString& message);
    void fail(const QString& failure, const QString& cause);
    void abandon();

    /// True on the first attempt to close during a write; the window then closes after the last.
    bool holdUpClosing();

private:
    QMainWindow& mWindow;
    FileDialogs& mDialogs;
    int mUnderWay = 0;
    bool mCloseAfterwards = false;
};

} // namespace daub::gui
