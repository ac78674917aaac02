// Neutral greys, light or dark, which leave the picture's colours and the labels' to stand out.
#pragma once

#include <QMenu>
#include <QPalette>

namespace daub::gui {

/// Where the palette keeps the colours that Qt has no role for.
constexpr QPalette::ColorRole surroundRole = QPalette::Dark;
constexpr QPalette::ColorRole errorRole = QPalette::BrightText;
constexpr QPalette::ColorRole firstCurveRole = QPalette::Link;
constexpr QPalette::ColorRole secondCurveRole = QPalette::LinkVisited;

/// Gives the application its style and the theme that was chosen last. Call it once, before any window.
void applyTheme();

/// Adds the choice of System, Light or Dark, which takes effect at once and is remembered.
void addThemeCommands(QMenu& menu);

} // namespace daub::gui
