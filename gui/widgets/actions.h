#pragma once

#include <QAction>
#include <QToolButton>

namespace daub::gui {

struct ActionSpec {
    const char* name; ///< Its object name.
    QString text;
    QList<QKeySequence> keys = {};
    QString icon = {};
    QString help = {};
};

/// An action whose tooltip names its key. The key works once the action is in a menu of the window.
QAction* makeAction(QObject* owner, const ActionSpec& spec);

QToolButton* makeButton(QAction* action);

} // namespace daub::gui
