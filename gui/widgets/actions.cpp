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
        action->setToolTip(QString("%1 (%2)").arg(action->toolTip().remove(u'…'),
                                                  spec.keys.front().toString(QKeySequence::NativeText)));
    }
    return action;
}

QToolButton* makeButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setIconSize({18, 18});
    return button;
}

} // namespace daub::gui
