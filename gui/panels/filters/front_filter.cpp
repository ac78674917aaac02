#include "gui/panels/filters/front_filter.h"

namespace daub::gui {

void FrontFilter::watch(QDockWidget& dock, FilterPanel& panel) {
    connect(&dock, &QDockWidget::visibilityChanged, this,
            [this, &panel](bool visible) { setInSight(panel, visible); });
    connect(&panel, &FilterPanel::touched, this, [this, &panel] { setInSight(panel, true); });
    connect(&panel, &FilterPanel::viewChanged, this, &FrontFilter::refreshCanvas);
    panel.setInFront(false);
}

void FrontFilter::setInSight(FilterPanel& panel, bool inSight) {
    FilterPanel* before = mInSight.empty() ? nullptr : mInSight.back();
    std::erase(mInSight, &panel);
    if (inSight) {
        mInSight.push_back(&panel);
    }
    FilterPanel* after = mInSight.empty() ? nullptr : mInSight.back();
    if (before == after) {
        return;
    }
    if (before) {
        before->setInFront(false);
    }
    if (after) {
        after->setInFront(true);
    }
    refreshCanvas();
}

void FrontFilter::refreshCanvas() {
    mCanvas.showFilter(mInSight.empty() ? FilterView{} : mInSight.back()->view());
}

} // namespace daub::gui
