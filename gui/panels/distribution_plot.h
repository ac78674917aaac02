#pragma once

#include <QWidget>

#include <vector>

namespace daub::gui {

/// A histogram of some measurements, whose bars can be clicked.
class DistributionPlot : public QWidget {
    Q_OBJECT

public:
    DistributionPlot();

    void display(std::vector<double> values);
    const std::vector<int>& counts() const { return mCounts; }
    QSize sizeHint() const override { return {200, 7 * fontMetrics().height()}; }

signals:
    /// The places of a bar's values.
    void picked(const std::vector<int>& places);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    int binOf(double value) const;

    std::vector<double> mValues;
    std::vector<int> mCounts;
    double mLow = 0;
    double mHigh = 0;
    double mMedian = 0;
};

} // namespace daub::gui
