#pragma once

#include <QMenu>

namespace daub::gui {

/// The quick guide and the About box, shown over `window`.
void addHelpCommands(QWidget& window, QMenu& menu);

} // namespace daub::gui
