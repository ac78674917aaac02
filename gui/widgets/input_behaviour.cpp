#include "gui/widgets/input_behaviour.h"

#include <QDoubleSpinBox>
#include <QKeyEvent>
#include <QLineEdit>

namespace daub::gui {
namespace {

class StrayWheelFilter : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::Wheel || static_cast<QWidget*>(watched)->hasFocus()) {
            return false;
        }
        event->ignore();
        return true;
    }
};

bool fieldNeeds(const QAbstractSpinBox& field, const QKeyEvent& event) {
    if (event.matches(QKeySequence::Undo) || event.matches(QKeySequence::Redo)) {
        return field.findChild<QLineEdit*>()->isModified();
    }
    const int key = event.key();
    if (event.modifiers().testFlag(Qt::ControlModifier)) {
        return key == Qt::Key_A || key == Qt::Key_C || key == Qt::Key_V || key == Qt::Key_X;
    }
    if (key == Qt::Key_Comma || key == Qt::Key_Period) {
        const auto* real = qobject_cast<const QDoubleSpinBox*>(&field);
        return real && real->decimals() > 0;
    }
    const bool prints = key < Qt::Key_Escape;
    return !prints || (key >= Qt::Key_0 && key <= Qt::Key_9);
}

/// A field would otherwise claim every letter, only to reject it.
class NumberKeysFilter : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override {
        // Only the arrows' clicks come here, and they start no typing.
        if (event->type() == QEvent::MouseButtonRelease) {
            static_cast<QWidget*>(watched)->clearFocus();
        }
        return event->type() == QEvent::ShortcutOverride &&
               !fieldNeeds(static_cast<QAbstractSpinBox&>(*watched), static_cast<QKeyEvent&>(*event));
    }
};

} // namespace

void ignoreStrayWheel(QWidget* control) {
    control->setFocusPolicy(Qt::StrongFocus);
    control->installEventFilter(new StrayWheelFilter(control));
}

void commitOnEnter(QAbstractSpinBox* field) {
    field->installEventFilter(new NumberKeysFilter(field));
    field->setKeyboardTracking(false);
    field->setCorrectionMode(QAbstractSpinBox::CorrectToNearestValue);
    QObject::connect(
        field, &QAbstractSpinBox::editingFinished, field,
        [field] {
            if (field->hasFocus()) {
                field->clearFocus();
            }
        },
        Qt::QueuedConnection);
}

} // namespace daub::gui
