#pragma once

#include "gui/commands/save_commands.h"
#include "gui/dialogs/recovery.h"
#include "gui/document/navigator.h"

#include <QMimeData>

namespace daub::gui {

/// Opens images, folders, projects and recovered work. What is open stays until the new thing has been read
/// and the user has agreed.
class OpenCommands : public QObject {
    Q_OBJECT

public:
    OpenCommands(QMainWindow& window, Document& document, Navigator& navigator, const JournalKeeper& journal,
                 SaveCommands& saving, FileDialogs& dialogs);

    void addTo(QMenu& menu, QToolBar& toolBar);
    /// Opens what the program was started with, then offers any lost work or earlier project instead.
    void start(const Opening& opening);

    static bool canOpen(const QMimeData& content);
    void open(const QMimeData& content);
    /// One image, folder or project, or else several images and folders as one project.
    void open(const QStringList& names);
    bool isIdle() const { return !mTask.isBusy(); }

private:
    void read(std::function<Opening()> reading);
    void offer(Opening opening);
    /// False if the user wants to start afresh.
    bool divertToEarlierProject(const std::filesystem::path& file);
    /// Reads it again as the user says, unless that is cancelled.
    void askAbout(const Opening& opening);
    void adopt(Opening opening);
    void paste();
    void addImages();
    bool recover(std::vector<LostWork> found);
    void listRecent(QMenu& menu);

    QMainWindow& mWindow;
    Document& mDocument;
    Navigator& mNavigator;
    const JournalKeeper& mJournal;
    SaveCommands& mSaving;
    FileDialogs& mDialogs;
    Task mTask;
};

} // namespace daub::gui
