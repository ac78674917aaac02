#include "gui/canvas/scale_bar.h"

#include "gui/text.h"

#include <QPainter>

#include <cmath>

namespace daub::gui {
namespace {

constexpr int barPadding = 8;
constexpr int barThickness = 4;

/// The greatest of 1, 2 and 5 times a power of ten that is no more.
double roundLengthBelow(double length) {
    const double decade = std::pow(10, std::floor(std::log10(length)));
    return decade * (length >= 5 * decade ? 5 : length >= 2 * decade ? 2 : 1);
}

} // namespace

ScaleBar::ScaleBar(Canvas& canvas) : QWidget(&canvas), mCanvas(canvas) {
    setObjectName("scaleBar");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    connect(&canvas, &Canvas::viewChanged, this, &ScaleBar::refresh);
    connect(&canvas.document(), &Document::settingsEdited, this, &ScaleBar::refresh);
    hide();
}

void ScaleBar::refresh() {
    constexpr int longest = 160;
    constexpr int inset = 12;
    const std::optional<Calibration> pixel = mCanvas.document().pixelSize();
    const double perStep =
        pixel ? pixel->pixelWidth * mCanvas.view().pixelRatio() / mCanvas.view().zoom() : 0;
    setVisible(std::isnormal(perStep * longest));
    if (!pixel || isHidden()) {
        return;
    }
    const double length = roundLengthBelow(longest * perStep);
    mLength = qRound(length / perStep);
    setAccessibleName(locale().toString(length) + ' ' + toQString(pixel->unit));
    resize(std::max(mLength, fontMetrics().horizontalAdvance(accessibleName())) + 2 * barPadding,
           fontMetrics().height() + barThickness + 2 * barPadding);
    move(mCanvas.width() - width() - inset, mCanvas.height() - height() - inset);
    update();
}

void ScaleBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), QColor(0, 0, 0, 170));
    painter.fillRect((width() - mLength) / 2, height() - barPadding - barThickness, mLength, barThickness,
                     Qt::white);
    painter.setPen(Qt::white);
    painter.drawText(rect().adjusted(0, barPadding / 2, 0, 0), Qt::AlignHCenter | Qt::AlignTop,
                     accessibleName());
}

} // namespace daub::gui
