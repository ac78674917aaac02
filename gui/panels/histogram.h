#pragma once

#include "engine/data/image.h"

#include <QWidget>

namespace daub::gui {

inline ValueRange spanning(ValueRange a, ValueRange b) {
    return {lesser(a.low, b.low), greater(a.high, b.high)};
}

/// The spread of some channels' values, with a black and a white point to drag.
class Histogram : public QWidget {
    Q_OBJECT

public:
    Histogram();

    /// Its axis stays as it is while a point is held.
    void display(const Image& image, std::span<const int> channels, ValueRange levels, double gamma);
    double xOf(float value) const;

signals:
    void blackMoved(float value);
    void whiteMoved(float value);
    void heldChanged(bool held);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    enum class Held { None, Black, White };

    void count(const Image& image, std::span<const int> channels);
    void hold(Held held);
    QRectF plotArea() const;

    std::vector<int> mCounts;
    ValueRange mAxis;
    ValueRange mLevels;
    double mGamma = 1;
    Held mHeld = Held::None;
};

} // namespace daub::gui
