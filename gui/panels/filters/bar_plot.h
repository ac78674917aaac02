#pragma once

#include <QWidget>

#include <vector>

namespace daub::gui {

/// A bar for each value of a vector, on an axis from 0 to 1.
class BarPlot : public QWidget {
    Q_OBJECT

public:
    void setValues(std::vector<float> values);
    QSize minimumSizeHint() const override { return {120, 5 * fontMetrics().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<float> mValues;
};

} // namespace daub::gui
