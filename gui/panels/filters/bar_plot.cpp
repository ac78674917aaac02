#include "gui/panels/filters/bar_plot.h"

#include "gui/shell/theme/theme.h"

#include <QPainter>

#include <algorithm>

namespace daub::gui {

void BarPlot::setValues(std::vector<float> values) {
    if (values != mValues) {
        mValues = std::move(values);
        update();
    }
}

void BarPlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (mValues.empty()) {
        return;
    }
    const QRectF inside = QRectF(rect()).adjusted(6, 4, -6, -6);
    const QRectF graph = inside.adjusted(0, fontMetrics().height() + 4, 0, 0);
    const auto [least, greatest] = std::ranges::minmax(mValues);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(
        inside,
        tr("%L1 values, %L2 to %L3").arg(mValues.size()).arg(least, 0, 'f', 3).arg(greatest, 0, 'f', 3));

    const double step = graph.width() / static_cast<double>(mValues.size());
    const double gap = step >= 4 ? 1 : 0;
    for (std::size_t index = 0; index < mValues.size(); ++index) {
        const double length = graph.height() * mValues[index];
        painter.fillRect(QRectF(graph.left() + step * static_cast<double>(index), graph.bottom() - length,
                                step - gap, length),
                         palette().brush(firstCurveRole));
    }
}

} // namespace daub::gui
