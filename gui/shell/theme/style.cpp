#include "gui/shell/theme/style.h"

#include "gui/widgets/icons.h"

#include <QPainter>
#include <QStyleOption>

namespace daub::gui {

int Style::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                     QStyleHintReturn* detail) const {
    // The stock button icons clash with the line icons, and etching smears disabled text on a dark ground.
    return hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_EtchDisabledText
               ? 0
               : QProxyStyle::styleHint(hint, option, widget, detail);
}

QIcon Style::standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const {
    switch (icon) {
    case SP_TitleBarCloseButton:
    case SP_DockWidgetCloseButton:
        return lineIcon("close");
    case SP_TitleBarNormalButton:
        return lineIcon("float");
    case SP_ToolBarHorizontalExtensionButton:
        return lineIcon("next");
    case SP_MessageBoxQuestion:
        return lineIcon("question");
    case SP_MessageBoxWarning:
        return lineIcon("warning");
    default:
        return QProxyStyle::standardIcon(icon, option, widget);
    }
}

void Style::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                          const QWidget* widget) const {
    QProxyStyle::drawPrimitive(element, option, painter, widget);
    // Fusion outlines these in a darkened window colour, which vanishes on a dark one.
    const bool round = element == PE_IndicatorRadioButton;
    if ((round || element == PE_IndicatorCheckBox) &&
        !option->state.testFlags(State_HasFocus | State_KeyboardFocusChange)) {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(option->palette.color(QPalette::Disabled, QPalette::Text));
        painter->setBrush(Qt::NoBrush);
        const QRectF outline = QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5);
        const double radius = round ? outline.height() / 2 : 0;
        painter->drawRoundedRect(outline, radius, radius);
        painter->restore();
    }
}

} // namespace daub::gui
