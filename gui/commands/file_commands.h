#pragma once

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
    FileCommands(QMainWindow& window, Document& document, Worker& worker, QMenu& menu, QToolBar& toolBar);

    /// Where the open picture's strokes came from: saving suggests it, and exporting spares it.
    void setStrokesFile(const QString& name) { mStrokesFile = name; }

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
    void finishExport(const QString& name, const QString& error);

    bool mayDiscardStrokes();
    /// Empty if cancelled or refused.
    QString askWhereToSave(const QString& title, const QString& suggestion);
    QString besidePicture(const QString& suffix) const;
    /// Shows a busy cursor meanwhile, and `failure` with its cause if it throws.
    bool attempt(const QString& failure, const std::function<void()>& action);
    void warn(const QString& failure, const QString& cause);
    void announce(const QString& message);

    QMainWindow& mWindow;
    Document& mDocument;
    Worker& mWorker;
    QString mFolder;
    QString mStrokesFile;
    int mExportsUnderWay = 0;
    bool mCloseAfterExport = false;
};

} // namespace daub::gui
