#pragma once

#include <QBoxLayout>
#include <QScrollArea>

namespace daub::gui {

/// Gives the area a page that scrolls up and down only, and returns its layout.
QVBoxLayout* makeControlColumn(QScrollArea& area);

/// Adds a heading that unfolds the layout returned.
QVBoxLayout* addFoldedSection(QVBoxLayout* column, const char* name, const QString& title);

} // namespace daub::gui
