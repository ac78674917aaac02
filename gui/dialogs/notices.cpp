#include "gui/dialogs/notices.h"

#include "engine/base/error.h"
#include "gui/text.h"
#include "gui/widgets/dialog_parts.h"

#include <QGuiApplication>
#include <QStatusBar>

namespace daub::gui {

bool Notices::attempt(const QString& failure, const std::function<void()>& action) {
    std::optional<QString> cause;
    QGuiApplication::setOverrideCursor(Qt::WaitCursor);
    try {
        action();
    } catch (const std::exception& error) {
        cause = toQString(causeOf(error));
    }
    QGuiApplication::restoreOverrideCursor();
    if (cause) {
        warn(failure, *cause);
    }
    return !cause;
}

void Notices::warn(const QString& failure, const QString& cause) {
    PlainMessage(mWindow, QMessageBox::Warning, tr("Daub"), failure + "\n\n" + cause).exec();
}

void Notices::announce(const QString& message) {
    constexpr int shownMilliseconds = 6000;
    mWindow.statusBar()->showMessage(message, shownMilliseconds);
}

} // namespace daub::gui
