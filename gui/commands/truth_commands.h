#pragma once

#include "gui/canvas/canvas.h"
#include "gui/dialogs/file_dialogs.h"

#include <QMenu>

namespace daub::gui {

/// Gives the canvas a truth mask to compare the result with. It reaches neither the document nor the solver.
class TruthCommands : public QObject {
    Q_OBJECT

public:
    TruthCommands(Canvas& canvas, FileDialogs& dialogs, QMenu& menu);

private:
    void load();
    void followTruth();

    Canvas& mCanvas;
    FileDialogs& mDialogs;
    QWidget* mWindow;
};

} // namespace daub::gui
