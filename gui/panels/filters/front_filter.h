#pragma once

#include "gui/canvas/canvas.h"
#include "gui/panels/filters/filter_panel.h"

#include <QDockWidget>

namespace daub::gui {

/// Gives the canvas to the filter panel in front. Where several are in sight, that is the one that was
/// shown or used last.
class FrontFilter : public QObject {
public:
    explicit FrontFilter(Canvas& canvas) : mCanvas(canvas) {}

    /// `dock` holds the panel.
    void watch(QDockWidget& dock, FilterPanel& panel);

private:
    void setInSight(FilterPanel& panel, bool inSight);
    void refreshCanvas();

    Canvas& mCanvas;
    std::vector<FilterPanel*> mInSight; ///< From back to front.
};

} // namespace daub::gui
