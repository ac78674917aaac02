#pragma once

#include <QLabel>
#include <QPainter>

namespace daub::gui {

/// Plain text on a rounded plate, which lies over its parent and lets the mouse through. It starts hidden.
class FloatingLabel : public QLabel {
public:
    FloatingLabel(QWidget& parent, const char* name) : QLabel(&parent) {
        setObjectName(name);
        setTextFormat(Qt::PlainText);
        setAlignment(Qt::AlignCenter);
        setAttribute(Qt::WA_TransparentForMouseEvents);
        setForegroundRole(QPalette::ToolTipText);
        setMargin(10);
        hide();
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        drawPlate();
        QLabel::paintEvent(event);
    }

private:
    void drawPlate() {
        QColor colour = palette().color(QPalette::ToolTipBase);
        colour.setAlpha(230);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawRoundedRect(rect(), 6, 6);
    }
};

} // namespace daub::gui
