#include "gui/panels/histogram.h"

#include "gui/shell/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace daub::gui {
namespace {

constexpr int histogramBins = 64;
constexpr double handleSize = 7;

} // namespace

Histogram::Histogram() {
    setAccessibleName(tr("Histogram"));
    setToolTip(tr("Drag the black and the white point"));
    setCursor(Qt::SizeHorCursor);
    setMinimumSize(260, 96);
}

void Histogram::display(const Image& image, std::span<const int> channels, ValueRange levels, double gamma) {
    mLevels = levels;
    mGamma = gamma;
    if (mHeld == Held::None) {
        count(image, channels);
    }
    update();
}

void Histogram::count(const Image& image, std::span<const int> channels) {
    constexpr std::size_t mostSamples = 1 << 16;
    const std::size_t area = image.size().area();
    const std::size_t step = area / mostSamples | 1; // odd, so as not to keep to a few columns
    const std::span<const std::uint8_t> alpha = image.details().alpha.values();
    std::vector<float> values;
    mAxis = mLevels;
    for (const int channel : channels) {
        mAxis = spanning(mAxis, image.shownRange(channel));
        for (std::size_t i = 0; i < area; i += step) {
            if (alpha.empty() || alpha[i] > 0) {
                const float value = values.emplace_back(image.samples().values()[channel * area + i]);
                mAxis = spanning(mAxis, {value, value});
            }
        }
    }
    mCounts.assign(histogramBins, 0);
    for (const float value : values) {
        const double share = (xOf(value) - plotArea().left()) / plotArea().width();
        ++mCounts[std::clamp(static_cast<int>(share * histogramBins), 0, histogramBins - 1)];
    }
}

QRectF Histogram::plotArea() const {
    return QRectF(rect()).adjusted(handleSize, 1, -handleSize, -handleSize - 3);
}

double Histogram::xOf(float value) const {
    const double low = mAxis.low;
    return plotArea().left() + plotArea().width() * (value - low) / (mAxis.high - low);
}

void Histogram::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QRectF plot = plotArea();
    painter.fillRect(plot, palette().base());
    if (mCounts.empty()) {
        return;
    }
    // The root keeps a small subject in sight beside a large background.
    const double tallest = std::sqrt(std::max(std::ranges::max(mCounts), 1));
    const double barWidth = plot.width() / histogramBins;
    for (int bin = 0; bin < histogramBins; ++bin) {
        const double barHeight = std::ceil(plot.height() * std::sqrt(mCounts[bin]) / tallest);
        painter.fillRect(QRectF(plot.left() + bin * barWidth, plot.bottom() - barHeight, barWidth, barHeight),
                         palette().placeholderText());
    }

    painter.setRenderHint(QPainter::Antialiasing);
    const double black = xOf(mLevels.low);
    const double white = xOf(mLevels.high);
    QPolygonF curve;
    for (int i = 0; i <= histogramBins; ++i) {
        const double share = static_cast<double>(i) / histogramBins;
        curve << QPointF(std::lerp(black, white, share),
                         plot.bottom() - plot.height() * std::pow(share, 1 / mGamma));
    }
    painter.setPen(QPen(palette().brush(secondCurveRole), 1.5));
    painter.drawPolyline(curve);

    painter.setPen(palette().text().color());
    for (const auto& [x, colour] : {std::pair{black, Qt::black}, std::pair{white, Qt::white}}) {
        painter.setBrush(colour);
        painter.drawLine(QLineF(x, plot.top(), x, plot.bottom()));
        painter.drawPolygon(QPolygonF({{x, plot.bottom()},
                                       {x + handleSize - 1, height() - 1.0},
                                       {x - handleSize + 1, height() - 1.0}}));
    }
}

void Histogram::mousePressEvent(QMouseEvent* event) {
    hold(event->position().x() < std::midpoint(xOf(mLevels.low), xOf(mLevels.high)) ? Held::Black
                                                                                    : Held::White);
    mouseMoveEvent(event);
}

void Histogram::mouseMoveEvent(QMouseEvent* event) {
    const double share =
        std::clamp((event->position().x() - plotArea().left()) / plotArea().width(), 0.0, 1.0);
    const float value = std::lerp(mAxis.low, mAxis.high, static_cast<float>(share));
    if (mHeld == Held::Black) {
        emit blackMoved(value);
    } else if (mHeld == Held::White) {
        emit whiteMoved(value);
    }
}

void Histogram::mouseReleaseEvent(QMouseEvent* /*event*/) {
    hold(Held::None);
}

void Histogram::hideEvent(QHideEvent* /*event*/) {
    hold(Held::None);
}

void Histogram::hold(Held held) {
    mHeld = held;
    emit heldChanged(held != Held::None);
}

} // namespace daub::gui
