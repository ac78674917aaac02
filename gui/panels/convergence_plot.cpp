#include "gui/panels/convergence_plot.h"

#include "gui/shell/theme/theme.h"
#include "gui/text.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace daub::gui {
namespace {

/// A gap can reach zero, which has no place on the axis.
double decades(double value) {
    return std::log10(std::max(value, 1e-4));
}

} // namespace

ConvergencePlot::ConvergencePlot() {
    setAccessibleName(tr("Energy and gap"));
    setToolTip(
        plainToolTip(tr("The energy being minimised, and the gap that bounds how far it is from the best "
                        "possible. The scale is logarithmic; dotted lines mark moves to a finer grid.")));
}

void ConvergencePlot::setHistory(std::vector<EnergySample> history) {
    mHistory = std::move(history);
    update();
}

void ConvergencePlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    // A lone label has no energy to minimise.
    if (mHistory.empty() || (mHistory.front().energy == 0 && mHistory.back().energy == 0)) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(rect(), Qt::AlignCenter, accessibleName());
        return;
    }

    const QRectF inside = QRectF(rect()).adjusted(6, 4, -6, -6);
    const QRectF graph = inside.adjusted(0, fontMetrics().height() + 4, 0, 0);
    double low = decades(mHistory.front().energy);
    double high = low;
    for (const EnergySample& sample : mHistory) {
        low = std::min({low, decades(sample.energy), decades(sample.gap)});
        high = std::max({high, decades(sample.energy), decades(sample.gap)});
    }
    const auto xOf = [&](const EnergySample& sample) {
        return graph.left() + graph.width() * sample.iteration / std::max(mHistory.back().iteration, 1);
    };
    const auto yOf = [&](double value) {
        return graph.bottom() - graph.height() * (decades(value) - low) / std::max(high - low, 1.0);
    };

    painter.setPen(QPen(palette().placeholderText(), 0, Qt::DotLine));
    for (std::size_t i = 1; i < mHistory.size(); ++i) {
        if (mHistory[i].level != mHistory[i - 1].level) {
            painter.drawLine(QLineF(xOf(mHistory[i - 1]), graph.top(), xOf(mHistory[i - 1]), graph.bottom()));
        }
    }

    painter.setRenderHint(QPainter::Antialiasing);
    const auto drawCurve = [&](double EnergySample::*quantity, const QString& legend,
                               QPalette::ColorRole role, Qt::Alignment side) {
        const QColor colour = palette().color(role);
        QPolygonF curve;
        for (const EnergySample& sample : mHistory) {
            curve << QPointF(xOf(sample), yOf(sample.*quantity));
        }
        painter.setPen(QPen(colour, 1.5));
        painter.setBrush(colour);
        painter.drawPolyline(curve);
        painter.drawEllipse(curve.back(), 1.5, 1.5);
        painter.drawText(inside, side.toInt(), legend.arg(mHistory.back().*quantity, 0, 'g', 4));
    };
    drawCurve(&EnergySample::energy, tr("Energy %L1"), firstCurveRole, Qt::AlignLeft);
    drawCurve(&EnergySample::gap, tr("Gap %L1"), secondCurveRole, Qt::AlignRight);
}

} // namespace daub::gui
