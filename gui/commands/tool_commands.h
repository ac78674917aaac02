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
    ToolCommands(Document& document, const LiveObjects& objects, Canvas& canvas, CanvasInput& input,
                 Worker& worker, FileDialogs& dialogs, QMenu& menu, QToolBar& toolBar);
    ~ToolCommands() override;

    /// Puts it among the choices in the tool bar. It must outlive the use of the canvas.
    QAction* addTool(Tool& tool, const ActionSpec& spec);
    QAction* newObjectAction() const { return mNewObjectAction; }
    /// The brush or the eraser, if one of those is chosen.
    const Tool* plainBrush() const {
        return mCurrent == &mBrush || mCurrent == &mEraser ? mCurrent : nullptr;
    }
    void chooseBrush() { mChoices.actions().front()->setChecked(true); }

private:
    void suitSizeTo(Size picture);
    void addHistory(Document& document, QMenu& menu, QToolBar& toolBar);
    void addSizeControls(QMenu& menu, QToolBar& toolBar);
    void addPolygonKeys(FileDialogs& dialogs, QMenu& menu);
    void resizeBy(int steps);

    CanvasInput& mInput;
    SettledResult mResult;
    BrushTool mBrush;
    BrushTool mEraser;
    BrushTool mNewObject;
    BrushTool mMatte;
    FillTool mFill;
    PolygonTool mPolygon;
    std::unique_ptr<StrokeCommands> mStrokes;
    QToolBar& mToolBar;
    QAction* mEndOfTools = nullptr;
    QAction* mNewObjectAction = nullptr;
    Tool* mCurrent = nullptr;
    int mSuitedSize = 1;
    double mScale; ///< The user's size over the one that suits the picture.
    QActionGroup mChoices{nullptr};
    QSpinBox* mSize = new QSpinBox;
};

} // namespace daub::gui
