#pragma once

#include "gui/panels/filters/filter_panel.h"

namespace daub::gui {

class StegerPanel : public FilterPanel {
    Q_OBJECT

public:
    explicit StegerPanel(FilterContext context);

    FilterView view() const override;

private:
    void refresh() override;
    void turnLinesIntoStrokes();

    QCheckBox* mOverMap;
    QCheckBox* mLines;
    QCheckBox* mEdges;
    QPushButton* mToStrokes;
};

} // namespace daub::gui
