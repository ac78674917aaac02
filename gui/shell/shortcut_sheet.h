#pragma once

#include <QDialog>
#include <QMainWindow>

namespace daub::gui {

/// Lists the mouse's gestures, and the keys of every command in the window's menus.
class ShortcutSheet : public QDialog {
    Q_OBJECT

public:
    explicit ShortcutSheet(QMainWindow& window);
};

} // namespace daub::gui
