#pragma once

#include <QLabel>
#include <QPainter>

namespace daub::gui {

/// One line of plain text that is cut short rather than widen its window.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const char* name) {
        setObjectName(name);
        setTextFormat(Qt::PlainText);
    }

    QSize minimumSizeHint() const override { return {0, fontMetrics().height()}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const QRect area = contentsRect();
        QPainter(this).drawText(area, static_cast<int>(alignment()),
                                fontMetrics().elidedText(text(), Qt::ElideRight, area.width() + 1));
    }
};

} // namespace daub::gui
