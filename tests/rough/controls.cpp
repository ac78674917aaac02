#include "tests/rough/controls.h"

#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QComboBox>
#include <QPushButton>
#include <QSlider>
#include <QTest>

namespace daub::gui {
namespace {

QPoint somewhereIn(const QWidget& widget, Dice& dice) {
    return {dice.between(1, std::max(widget.width(), 1)), dice.between(1, std::max(widget.height(), 1))};
}

template <typename Control, typename Change>
QString changeOne(QWidget& parent, Dice& dice, Change change) {
    QList<Control*> controls = parent.findChildren<Control*>();
    controls.removeIf([](const Control* control) { return !control->isVisible() || !control->isEnabled(); });
    if (controls.isEmpty()) {
        return {};
    }
    Control* control = dice.oneOf(controls);
    QString name = control->metaObject()->className() + (' ' + control->accessibleName());
    change(*control);
    return name;
}

} // namespace

QString changeAnyControl(QWidget& parent, Dice& dice) {
    switch (dice.between(0, 6)) {
    case 0:
        return changeOne<QComboBox>(parent, dice, [&](QComboBox& list) {
            QTest::keyClick(&list, dice.oneOf(std::array{Qt::Key_Up, Qt::Key_Down}));
        });
    case 1:
        return changeOne<QAbstractSpinBox>(
            parent, dice, [&](QAbstractSpinBox& field) { field.stepBy(dice.between(-3, 3)); });
    case 2:
        return changeOne<QAbstractItemView>(parent, dice, [&](QAbstractItemView& view) {
            QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, somewhereIn(*view.viewport(), dice));
        });
    case 3:
    case 4:
        return changeOne<QAbstractButton>(parent, dice, [](QAbstractButton& button) { button.click(); });
    default:
        return changeOne<QSlider>(parent, dice, [&](QSlider& slider) {
            // The middle button grabs the handle wherever it is pressed.
            QTest::mousePress(&slider, Qt::MiddleButton, {}, somewhereIn(slider, dice));
            for (int moves = dice.between(1, 4); moves > 0; --moves) {
                QTest::mouseMove(&slider, somewhereIn(slider, dice));
                QCoreApplication::processEvents();
            }
            QTest::mouseRelease(&slider, Qt::MiddleButton);
        });
    }
}

} // namespace daub::gui
