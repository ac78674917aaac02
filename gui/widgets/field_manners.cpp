#include "gui/widgets/field_manners.h"

#include <QEvent>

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

} // namespace

void ignoreStrayWheel(QWidget* control) {
    control->setFocusPolicy(Qt::StrongFocus);
    control->installEventFilter(new StrayWheelFilter(control));
}

void commitOnEnter(QAbstractSpinBox* field) {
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
