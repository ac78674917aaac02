#pragma once

#include "gui/dialogs/file_dialogs.h"

#include <QMenu>

namespace daub::gui {

/// Loads and saves one image's strokes as a file of their own.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(Document& document, FileDialogs& dialogs, QMenu& menu);

private:
    void loadStrokes();
    void saveStrokes();

    Document& mDocument;
    FileDialogs& mDialogs;
};

} // namespace daub::gui
