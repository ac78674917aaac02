#pragma once

#include "gui/commands/background_writes.h"
#include "gui/document/document.h"
#include "gui/solver/worker.h"

#include <QMainWindow>
#include <QMenu>
#include <QMimeData>
#include <QToolBar>

namespace daub::gui {

/// Brings pictures and strokes in and sends strokes and labels out, asking before anything is lost.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(QMainWindow& window, Document& document, Worker& worker, FileDialogs& dialogs,
                 BackgroundWrites& writes, QMenu& menu, QToolBar& toolBar);

    static bool canOpen(const QMimeData& content);
    /// Opens what was dropped or pasted, once the event that brought it has been answered.
    void openLater(const QMimeData& content);

    /// Asks about unsaved strokes. While an export is under way it refuses, and closes the window after it.
    bool mayClose();

private:
    void openByDialog();
    void openFile(const QString& name);
    void open(const std::function<Picture()>& read);
    void openSample();
    void paste();
    void loadStrokes();
    bool saveStrokes();
    void exportLabels();

    bool mayDiscardStrokes();

    QMainWindow& mWindow;
    Document& mDocument;
    Worker& mWorker;
    FileDialogs& mDialogs;
    BackgroundWrites& mWrites;
};

} // namespace daub::gui
