#pragma once

#include <QAction>
#include <QCheckBox>
#include <QMenu>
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

/// Puts such an action in a menu. `command` is a member of `owner`, or anything else that can be called.
template <typename Owner, typename Command>
QAction* addCommand(QMenu& menu, Owner* owner, const ActionSpec& spec, Command command) {
    QAction* action = makeAction(owner, spec);
    menu.addAction(action);
    QObject::connect(action, &QAction::triggered, owner, std::move(command));
    return action;
}

/// What it is called outside its menu.
QString nameOf(const QAction& action);

QToolButton* makeButton(QAction* action);
/// A box that follows a checkable action.
QCheckBox* makeTick(QAction* action, const QString& text);

/// The small arrow beside a setting.
QToolButton* makeResetButton(const QString& name, QWidget* parent = nullptr);

} // namespace daub::gui
