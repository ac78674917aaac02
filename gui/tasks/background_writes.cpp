#include "gui/tasks/background_writes.h"

#include <QStatusBar>

namespace daub::gui {

void BackgroundWrites::begin(const QString& name) {
    ++mUnderWay;
    mWindow.statusBar()->showMessage(tr("Exporting to %1…").arg(name));
}

void BackgroundWrites::succeed(const QString& message) {
    --mUnderWay;
    mDialogs.announce(message);
    if (mCloseAfterwards && mUnderWay == 0) {
        mWindow.close();
    }
}

void BackgroundWrites::fail(const QString& failure, const QString& cause) {
    abandon();
    mDialogs.warn(failure, cause);
}

void BackgroundWrites::abandon() {
    --mUnderWay;
    mCloseAfterwards = false;
    mWindow.statusBar()->clearMessage();
}

bool BackgroundWrites::holdUpClosing() {
    mCloseAfterwards = mUnderWay > 0 && !mCloseAfterwards;
    if (mCloseAfterwards) {
        mWindow.statusBar()->showMessage(
            tr("Closing once the export is written. Close again to abandon it."));
    }
    return mCloseAfterwards;
}

} // namespace daub::gui
