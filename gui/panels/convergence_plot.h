#pragma once

#include "engine/stages/progress.h"

#include <QWidget>

namespace daub::gui {

/// Energy and primal-dual gap against iterations, on one logarithmic axis, with their latest values.
class ConvergencePlot : public QWidget {
    Q_OBJECT

public:
    ConvergencePlot();

    void setHistory(std::vector<EnergySample> history);
    QSize minimumSizeHint() const override { return {120, 6 * fontMetrics().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<EnergySample> mHistory;
};

} // namespace daub::gui
