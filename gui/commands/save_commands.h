#pragma once

#include "gui/dialogs/file_dialogs.h"
#include "gui/document/journal_keeper.h"
#include "gui/tasks/freezer.h"

#include <QMenu>

namespace daub::gui {

/// Saves the project, asks before unsaved work is dropped, and warns if it is not being journalled.
class SaveCommands : public QObject {
    Q_OBJECT

public:
    SaveCommands(QMainWindow& window, Document& document, const JournalKeeper& journal,
                 const Freezer& freezer, FileDialogs& dialogs);

    void addTo(QMenu& menu, QToolBar& toolBar);
    /// True if there is no unsaved work, or the user has now saved it or does not want it.
    bool mayDiscard();

private:
    bool save();
    bool saveAs();
    bool saveTo(const std::filesystem::path& path);

    QMainWindow& mWindow;
    Document& mDocument;
    const Freezer& mFreezer;
    FileDialogs& mDialogs;
};

} // namespace daub::gui
