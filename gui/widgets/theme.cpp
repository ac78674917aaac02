#include "gui/widgets/theme.h"

#include <QApplication>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>

namespace daub::gui {

namespace {

class DarkFusion : public QProxyStyle {
public:
    DarkFusion() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* detail) const override {
        // The stock button icons clash with the line icons.
        return hint == SH_DialogButtonBox_ButtonsHaveIcons
                   ? 0
                   : QProxyStyle::styleHint(hint, option, widget, detail);
    }

    /// Fusion outlines a check box in a darkened window colour, which vanishes on a dark one.
    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element == PE_IndicatorCheckBox && !option->state.testFlag(State_HasFocus)) {
            painter->save();
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(option->palette.color(QPalette::Disabled, QPalette::Text));
            painter->setBrush(Qt::NoBrush);
            painter->drawRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5));
            painter->restore();
        }
    }
};

} // namespace

void applyTheme() {
    QApplication::setStyle(new DarkFusion);

    const QColor text(0xe4e4e6);
    QPalette palette(QColor(0x424246), QColor(0x313134));
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, QColor(0x737378));
    }
    palette.setColor(QPalette::PlaceholderText, QColor(0xa0a0a6));
    palette.setColor(QPalette::Base, QColor(0x252528));
    palette.setColor(QPalette::AlternateBase, QColor(0x2c2c2f));
    palette.setColor(QPalette::ToolTipBase, QColor(0x1c1c1e));
    palette.setColor(QPalette::Dark, QColor(0x1a1a1c));
    palette.setColor(QPalette::Mid, QColor(0x4a4a4f));
    palette.setColor(QPalette::Highlight, QColor(0x35689c));
    palette.setColor(QPalette::Disabled, QPalette::Highlight, QColor(0x4a4a4f));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, QColor(0x56b4e9));
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

} // namespace daub::gui
