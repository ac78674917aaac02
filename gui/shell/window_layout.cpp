#include "gui/shell/window_layout.h"

#include <QSettings>

namespace daub::gui {

void WindowLayout::restore() {
    const QSettings settings;
    mWindow.restoreGeometry(settings.value("window/geometry").toByteArray());
    mWindow.restoreState(settings.value("window/panels").toByteArray());
}

void WindowLayout::remember() const {
    QSettings settings;
    settings.setValue("window/geometry", mWindow.saveGeometry());
    settings.setValue("window/panels", mWindow.saveState());
}

void WindowLayout::reset() {
    mWindow.restoreState(mStandard);
}

} // namespace daub::gui
