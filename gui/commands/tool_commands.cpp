#include "gui/commands/tool_commands.h"

#include "gui/text.h"
#include "gui/widgets/input_behaviour.h"

#include <QSettings>

#include <algorithm>
#include <cmath>

namespace daub::gui {
namespace {

constexpr const char* brushScaleKey = "brush/scale";

} // namespace

ToolCommands::ToolCommands(Document& document, const LiveObjects& objects, Canvas& canvas, CanvasInput& input,
                           Worker& worker, FileDialogs& dialogs, QMenu& menu, QToolBar& toolBar)
    : QObject(&toolBar), mInput(input), mResult(document, worker, dialogs),
      mBrush(document, objects, BrushTool::Mode::Paint), mEraser(document, objects, BrushTool::Mode::Erase),
      mNewObject(document, objects, BrushTool::Mode::NewObject),
      mMatte(document, objects, BrushTool::Mode::Matte), mFill(document, mResult),
      mPolygon(document, input.view()), mToolBar(toolBar),
      mScale(std::clamp(QSettings().value(brushScaleKey, 1).toDouble(), 0.001, 1000.0)) {
    addHistory(document, menu, toolBar);

    QAction* brush =
        addTool(mBrush, {"brush", tr("&Brush"), {Qt::Key_B}, "brush", tr("Paints the current label")});
    addTool(mEraser, {"eraser",
                      tr("&Eraser"),
                      {Qt::Key_E},
                      "eraser",
                      tr("Erases strokes of any label, and the matte brush's")});
    addTool(mFill,
            {"fill",
             tr("&Fill"),
             {Qt::Key_G},
             "fill",
             tr("Gives the current label to a stroke, the inside of an outline, or a region of the result")});
    addTool(mPolygon, {"polygon",
                       tr("&Polygon"),
                       {Qt::Key_P},
                       "polygon",
                       tr("Fills a shape whose corners you click, or whose outline you drag")});
    QAction* matte =
        addTool(mMatte, {"matteBrush",
                         tr("Matte Brus&h"),
                         {Qt::SHIFT | Qt::Key_B},
                         "matte",
                         tr("Paint over hair and fur, so that the cut-out may be partly transparent there")});
    connect(matte, &QAction::toggled, &canvas, [&canvas](bool chosen) {
        ViewSettings settings = canvas.settings();
        settings.showBand = chosen;
        settings.view = chosen ? View::CutOut : settings.view;
        canvas.setSettings(settings);
    });
    menu.addActions(mChoices.actions());
    mNewObjectAction = addTool(
        mNewObject, {"newObject",
                     tr("&New Object"),
                     {Qt::Key_O},
                     "new-object",
                     tr("Each stroke begins another object of the current label, even where they touch")});
    addSizeControls(menu, toolBar);
    addPolygonKeys(dialogs, menu);
    mStrokes = std::make_unique<StrokeCommands>(document, mResult, dialogs, menu);
    brush->setChecked(true);

    connect(&input, &CanvasInput::resizeRequested, this, &ToolCommands::resizeBy);
    connect(&document, &Document::pictureChanged, this, [this, &document] {
        suitSizeTo(document.isSameVolume() ? Size() : document.scribbles().size());
    });
    connect(&document, &Document::opened, this, [this, brush] {
        if (mCurrent != &mFill && mCurrent != &mPolygon) {
            brush->setChecked(true);
        }
    });
}

ToolCommands::~ToolCommands() {
    QSettings().setValue(brushScaleKey, mScale);
}

void ToolCommands::suitSizeTo(Size picture) {
    // A brush that suited the last picture would be a speck or a blot on one of another size.
    if (picture.area() > 0) {
        const double scale = mScale;
        mSuitedSize = std::max(qRound(std::sqrt(static_cast<double>(picture.area())) / 55), 1);
        mSize->setValue(qRound(mSuitedSize * scale));
        mScale = scale;
    }
}

void ToolCommands::addHistory(Document& document, QMenu& menu, QToolBar& toolBar) {
    QAction* undo = addCommand(menu, this, {"undo", tr("&Undo"), {Qt::CTRL | Qt::Key_Z}, "undo"},
                               [&document] { document.undo(); });
    QAction* redo = addCommand(
        menu, this, {"redo", tr("&Redo"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y}, "redo"},
        [&document] { document.redo(); });
    // Only the menu says what would be undone.
    undo->setIconText(tr("Undo"));
    redo->setIconText(tr("Redo"));
    const auto refresh = [&document, undo, redo] {
        undo->setEnabled(!document.undoText().empty());
        undo->setText(tr("&Undo %1").arg(toQString(document.undoText())));
        redo->setEnabled(!document.redoText().empty());
        redo->setText(tr("&Redo %1").arg(toQString(document.redoText())));
    };
    connect(&document, &Document::historyChanged, this, refresh);
    refresh();

    menu.addSeparator();
    toolBar.addActions({undo, redo});
    toolBar.addSeparator();
}

void ToolCommands::addSizeControls(QMenu& menu, QToolBar& toolBar) {
    menu.addAction(tr("&Smaller Brush"), Qt::Key_BracketLeft, this, [this] { resizeBy(-1); });
    menu.addAction(tr("&Larger Brush"), Qt::Key_BracketRight, this, [this] { resizeBy(1); });

    mSize->setObjectName("brushSize");
    mSize->setRange(1, 999);
    mSize->setSuffix(tr(" px"));
    mSize->setAccessibleName(tr("Brush size"));
    mSize->setToolTip(tr("Brush size in image pixels ([ and ], or Shift+wheel)"));
    commitOnEnter(mSize);
    connect(mSize, &QSpinBox::valueChanged, this, [this](int diameter) {
        mScale = static_cast<double>(diameter) / mSuitedSize;
        for (BrushTool* brush : {&mBrush, &mEraser, &mNewObject, &mMatte}) {
            brush->setDiameter(diameter);
        }
        mInput.setTool(mCurrent);
    });
    mEndOfTools = toolBar.addWidget(mSize);
    toolBar.addSeparator();
}

void ToolCommands::addPolygonKeys(FileDialogs& dialogs, QMenu& menu) {
    menu.addSeparator();
    QAction* finish =
        addCommand(menu, this, {"finishPolygon", tr("F&inish Polygon"), {Qt::Key_Return, Qt::Key_Enter}},
                   [this] { mPolygon.finish(); });
    QAction* remove = addCommand(menu, this, {"removeCorner", tr("Remove Last C&orner"), {Qt::Key_Backspace}},
                                 [this] { mPolygon.removeLastCorner(); });
    QAction* cancel = addCommand(menu, this, {"cancelPolygon", tr("C&ancel Polygon"), {Qt::Key_Escape}},
                                 [this] { mPolygon.cancel(); });
    const auto refresh = [this, &dialogs, finish, remove, cancel] {
        const bool drawing = !mPolygon.corners().empty();
        if (drawing != cancel->isEnabled()) {
            dialogs.announce(drawing ? tr("Enter fills the polygon, Backspace removes a corner, Esc cancels")
                                     : QString());
        }
        finish->setEnabled(mPolygon.canFinish());
        remove->setEnabled(drawing);
        cancel->setEnabled(drawing);
        mInput.setTool(mCurrent);
    };
    connect(&mPolygon, &PolygonTool::changed, this, refresh);
    refresh();
}

QAction* ToolCommands::addTool(Tool& tool, const ActionSpec& spec) {
    QAction* action = mChoices.addAction(makeAction(this, spec));
    action->setCheckable(true);
    mToolBar.insertAction(mEndOfTools, action);
    connect(action, &QAction::toggled, this, [this, &tool](bool chosen) {
        if (chosen) {
            mCurrent = &tool;
            mSize->setEnabled(mCurrent->outlineDiameter() > 0);
            mPolygon.cancel();
            mInput.setTool(mCurrent);
        }
    });
    return action;
}

void ToolCommands::resizeBy(int steps) {
    const double scaled = mSize->value() * std::pow(1.2, steps);
    mSize->setValue(static_cast<int>(steps > 0 ? std::ceil(scaled) : std::floor(scaled)));
}

} // namespace daub::gui
