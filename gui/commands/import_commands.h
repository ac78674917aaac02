#pragma once

#include "gui/dialogs/file_dialogs.h"
#include "gui/document/navigator.h"
#include "gui/tasks/freezer.h"

#include <QMenu>

namespace daub::gui {

/// Brings another program's annotations into the open project, as `daub project --annotations` does.
class ImportCommands : public QObject {
    Q_OBJECT

public:
    ImportCommands(QMainWindow& window, const Document& document, Navigator& navigator,
                   const Freezer& freezer, FileDialogs& dialogs, QMenu& menu);

    /// It holds up the window, so that no edit is made to what it replaces.
    void import(const QString& name);

private:
    QMainWindow& mWindow;
    const Document& mDocument;
    Navigator& mNavigator;
    const Freezer& mFreezer;
    FileDialogs& mDialogs;
};

} // namespace daub::gui
