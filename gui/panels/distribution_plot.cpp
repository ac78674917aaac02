#include "gui/panels/distribution_plot.h"

#include "gui/panels/object_table.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace daub::gui {

DistributionPlot::DistributionPlot() {
    setObjectName("distribution");
    setAccessibleName(tr("Histogram"));
    setToolTip(tr("Click a bar to select its objects"));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void DistributionPlot::display(std::vector<double> values) {
    mValues = values;
    mCounts.clear();
    if (!values.empty()) {
        std::ranges::sort(values);
        mLow = values.front();
        mHigh = values.back();
        mMedian = (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
        mCounts.resize(std::clamp(static_cast<int>(2 * std::sqrt(values.size())), 8, 40));
        std::ranges::for_each(values, [this](double value) { ++mCounts[binOf(value)]; });
    }
    update();
}

int DistributionPlot::binOf(double value) const {
    const auto bins = static_cast<int>(mCounts.size());
    return mHigh > mLow ? std::min(static_cast<int>((value - mLow) / (mHigh - mLow) * bins), bins - 1)
                        : bins / 2;
}

void DistributionPlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QRectF plot = rect().adjusted(0, 0, 0, -fontMetrics().height() - 2);
    painter.fillRect(plot, palette().base());
    if (mCounts.empty()) {
        return;
    }
    const int most = *std::ranges::max_element(mCounts);
    const double step = plot.width() / static_cast<double>(mCounts.size());
    for (int bin = 0; bin < std::ssize(mCounts); ++bin) {
        const double height = std::ceil((plot.height() - fontMetrics().height() - 2) * mCounts[bin] / most);
        painter.fillRect(QRectF(bin * step, plot.bottom() - height, step - 1, height), palette().highlight());
    }
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(plot.adjusted(3, 1, -3, 0), Qt::AlignTop | Qt::AlignRight, tr("up to %L1").arg(most));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignLeft, measurementText(mLow));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignHCenter,
                     tr("median %1").arg(measurementText(mMedian)));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignRight, measurementText(mHigh));
}

void DistributionPlot::mousePressEvent(QMouseEvent* event) {
    const auto bin = static_cast<int>(event->position().x() / width() * static_cast<double>(mCounts.size()));
    std::vector<int> places;
    for (int place = 0; place < std::ssize(mValues); ++place) {
        if (binOf(mValues[place]) == bin) {
            places.push_back(place);
        }
    }
    emit picked(places);
}

} // namespace daub::gui
