#include "gui/filters/low_pass_panel.h"

namespace daub::gui {

LowPassPanel::LowPassPanel(FilterContext context) : FilterPanel(context, FilterFamily::LowPass) {
    addControls(column(), false);
    addPrefilterTick(Prefilter::LowPass);
    setSplit(true);
}

void LowPassPanel::refresh() {
    FilterPanel::refresh();
    control("lowpass-decimate").setEnabled(!settings().lowPass.pyramid);
}

} // namespace daub::gui
