#pragma once

#include "gui/canvas/canvas_input.h"
#include "gui/tools/brush_tool.h"
#include "gui/widgets/actions.h"

#include <QActionGroup>
#include <QMenu>
#include <QSpinBox>
#include <QToolBar>

namespace daub::gui {

/// Undo and redo, the choice of tool, and its size.
class ToolCommands : public QObject {
    Q_OBJECT

public:
    ToolCommands(Document& document, CanvasInput& input, QMenu& menu, QToolBar& toolBar);

private:
    void addHistory(QUndoStack& stack, QMenu& menu, QToolBar& toolBar);
    void addSizeControls(QMenu& menu, QToolBar& toolBar);
    QAction* addTool(Tool& tool, const ActionSpec& spec);
    void resizeBy(int steps);

    CanvasInput& mInput;
    BrushTool mBrush;
    BrushTool mEraser;
    Tool* mCurrent = nullptr;
    int mSuitedSize = 0;
    QActionGroup mChoices{nullptr};
    QSpinBox* mSize = new QSpinBox;
};

} // namespace daub::gui
