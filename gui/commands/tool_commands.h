#pragma once

#include "gui/canvas/canvas_input.h"
#include "gui/commands/stroke_commands.h"
#include "gui/tools/brush_tool.h"
#include "gui/tools/fill_tool.h"
#include "gui/tools/polygon_tool.h"
#include "gui/widgets/actions.h"

#include <QActionGroup>
#include <QMenu>
#include <QSpinBox>
#include <QToolBar>

namespace daub::gui {

/// Undo and redo, the choice of tool, its size, and the other commands that edit strokes.
class ToolCommands : public QObject {
    Q_OBJECT

public:
    ToolCommands(Document& document, CanvasInput& input, Worker& worker, FileDialogs& dialogs, QMenu& menu,
                 QToolBar& toolBar);
    ~ToolCommands() override;

private:
    void suitSizeTo(Size picture);
    void addHistory(Document& document, QMenu& menu, QToolBar& toolBar);
    void addSizeControls(QMenu& menu, QToolBar& toolBar);
    void addPolygonKeys(FileDialogs& dialogs, QMenu& menu);
    QAction* addTool(Tool& tool, const ActionSpec& spec);
    void resizeBy(int steps);

    CanvasInput& mInput;
    SettledResult mResult;
    BrushTool mBrush;
    BrushTool mEraser;
    FillTool mFill;
    PolygonTool mPolygon;
    std::unique_ptr<StrokeCommands> mStrokes;
    Tool* mCurrent = nullptr;
    int mSuitedSize = 1;
    double mScale; ///< The user's size over the one that suits the picture.
    QActionGroup mChoices{nullptr};
    QSpinBox* mSize = new QSpinBox;
};

} // namespace daub::gui
