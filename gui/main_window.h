#pragma once

#include "gui/canvas/canvas_input.h"
#include "gui/commands/file_commands.h"
#include "gui/commands/tool_commands.h"
#include "gui/commands/view_commands.h"
#include "gui/live_result.h"

#include <QDockWidget>
#include <QMainWindow>

namespace daub::gui {

/// Puts the document, the worker, the canvas, the panels and the commands together.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(const BackendChoice& backends, Parameters parameters, DisplayOptions display = {});

    Document& document() { return mDocument; }
    Worker& worker() { return mWorker; }
    Canvas& canvas() { return mCanvas; }
    FileCommands& files() { return *mFiles; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addPanels(QMenu& labelMenu, QMenu& solverMenu, QMenu& panelMenu);
    void refreshTitle();

    // Destroyed from the bottom up, so each part goes before those that it refers to.
    Document mDocument;
    Worker mWorker;
    Canvas mCanvas;
    CanvasInput mInput;
    LiveResult mResult;
    std::unique_ptr<FileCommands> mFiles;
    std::unique_ptr<ToolCommands> mTools;
    std::unique_ptr<ViewCommands> mViews;
    std::vector<std::unique_ptr<QDockWidget>> mDocks;
};

} // namespace daub::gui
