#include "gui/panels/filters/low_pass_panel.h"

#include "engine/filters/low_pass/low_pass.h"

namespace daub::gui {

LowPassPanel::LowPassPanel(FilterContext context) : FilterPanel(context, filterNamed("lowpass")) {
    setSplit(true);
}

void LowPassPanel::refresh() {
    FilterPanel::refresh();
    control("lowpass-decimate").setEnabled(!settings().of<LowPassSettings>().pyramid);
}

} // namespace daub::gui
