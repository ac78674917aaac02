#pragma once

#include "tests/rough/dice.h"

#include <QWidget>

namespace daub::gui {

/// Drags, clicks or sets one of the sliders, buttons, lists and number fields that can be seen in `parent`.
/// Returns its name, or nothing if there is none.
QString changeAnyControl(QWidget& parent, Dice& dice);

} // namespace daub::gui
