// Keeps controls from taking input that was not meant for them.
#pragma once

#include <QAbstractSpinBox>

namespace daub::gui {

/// The wheel scrolls the panel past the control, unless the control has been clicked.
void ignoreStrayWheel(QWidget* control);

/// Reports only finished numbers, leaves the keys that no number needs to the window's commands, and gives up
/// the focus on Enter so that digits are shortcuts again.
void commitOnEnter(QAbstractSpinBox* field);

} // namespace daub::gui
