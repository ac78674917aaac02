#include "gui/volume/marked_slider.h"

#include <QPainter>
#include <QStyle>

namespace daub::gui {

MarkedSlider::MarkedSlider(const char* name, const QString& title) : QSlider(Qt::Horizontal) {
    setObjectName(name);
    setAccessibleName(title);
    setToolTip(QObject::tr("%1; dots mark those with strokes").arg(title));
    constexpr int roomForMarks = 12;
    setMinimumHeight(sizeHint().height() + roomForMarks);
}

void MarkedSlider::setMarks(std::set<int> marks) {
    if (marks != mMarks) {
        mMarks = std::move(marks);
        update();
    }
}

void MarkedSlider::paintEvent(QPaintEvent* event) {
    QSlider::paintEvent(event);
    constexpr double radius = 2.5;
    const int handle = style()->pixelMetric(QStyle::PM_SliderLength, nullptr, this);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().highlight());
    for (const int mark : mMarks) {
        const int x = QStyle::sliderPositionFromValue(minimum(), maximum(), mark, width() - handle);
        painter.drawEllipse(QPointF(x + handle / 2.0, height() - radius), radius, radius);
    }
}

} // namespace daub::gui
