#pragma once

#include "gui/canvas/display_contrast.h"
#include "gui/widgets/actions.h"

#include <QMenu>
#include <QToolBar>

namespace daub::gui {

/// What the canvas shows, and at what zoom.
class ViewCommands : public QObject {
    Q_OBJECT

public:
    ViewCommands(Canvas& canvas, QMenu& menu, QToolBar& toolBar);

    const DisplayContrast& contrast() const { return mContrast; }

private:
    void addViews(QMenu& menu, QToolBar& toolBar);
    void addCueList(QToolBar& toolBar);
    void addBackdropList(QToolBar& toolBar);
    void addOpacity(QToolBar& toolBar);
    QAction* makeToggle(const ActionSpec& spec, bool ViewSettings::*setting);
    void addZoom(QMenu& menu, QToolBar& toolBar);
    void addDisplayPanel(QMenu& menu, QToolBar& toolBar);

    Canvas& mCanvas;
    DisplayContrast mContrast;
    std::unique_ptr<QWidget> mDisplayPanel;
};

} // namespace daub::gui
