#pragma once

#include "gui/panels/filters/filter_panel.h"

namespace daub::gui {

class LowPassPanel : public FilterPanel {
    Q_OBJECT

public:
    explicit LowPassPanel(FilterContext context);

private:
    void refresh() override;
};

} // namespace daub::gui
