#include "gui/widgets/actions.h"

#include "gui/widgets/icons.h"

namespace daub::gui {

QAction* makeAction(QObject* owner, const ActionSpec& spec) {
    auto* action = new QAction(spec.text, owner);
    action->setObjectName(spec.name);
    action->setShortcuts(spec.keys);
    action->setStatusTip(spec.help);
    if (!spec.icon.isEmpty()) {
        action->setIcon(lineIcon(spec.icon));
    }
    if (!spec.keys.isEmpty()) {
        action->setToolTip(
            QString("%1 (%2)").arg(nameOf(*action), spec.keys.front().toString(QKeySequence::NativeText)));
    }
    return action;
}

QString nameOf(const QAction& action) {
    return action.iconText().remove(u'…');
}

QToolButton* makeButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setIconSize({18, 18});
    return button;
}

QCheckBox* makeTick(QAction* action, const QString& text) {
    auto* tick = new QCheckBox(text);
    tick->setObjectName(action->objectName() + "Tick");
    tick->setToolTip(action->statusTip());
    tick->setFocusPolicy(Qt::TabFocus);
    QObject::connect(action, &QAction::toggled, tick, &QCheckBox::setChecked);
    QObject::connect(tick, &QCheckBox::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::enabledChanged, tick, &QCheckBox::setEnabled);
    return tick;
}

QToolButton* makeResetButton(const QString& name, QWidget* parent) {
    auto* button = new QToolButton(parent);
    button->setIcon(lineIcon("reset"));
    button->setIconSize({14, 14});
    button->setAutoRaise(true);
    button->setToolTip(name);
    button->setAccessibleName(name);
    return button;
}

} // namespace daub::gui
