#pragma once

#include "gui/panels/status_bar.h"

#include <QMainWindow>
#include <QMenu>

namespace daub::gui {

/// The shortcut sheet, the switch of the hints and the About box, shown over `window`.
void addHelpCommands(QMainWindow& window, const StatusBar& status, QAction* hints, QMenu& menu);

} // namespace daub::gui
