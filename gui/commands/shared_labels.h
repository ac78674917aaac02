#pragma once

#include "gui/document/document.h"

#include <QMenu>

namespace daub::gui {

/// Adds the command that marks a label as the background, and has the document ask before it deletes a label
/// that is painted on other images.
void addSharedLabelCommands(QWidget& window, Document& document, QMenu& menu);

} // namespace daub::gui
