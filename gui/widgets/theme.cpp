#include "gui/widgets/theme.h"

#include <QApplication>
#include <QPalette>
#include <QToolTip>

namespace daub::gui {

void applyTheme() {
    QApplication::setStyle("Fusion");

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
