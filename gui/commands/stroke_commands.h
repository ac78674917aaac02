#pragma once

#include "gui/tools/settled_result.h"

#include <QMenu>

namespace daub::gui {

/// Makes and removes strokes wholesale, each time as one step of undo.
class StrokeCommands : public QObject {
    Q_OBJECT

public:
    StrokeCommands(Document& document, SettledResult& result, FileDialogs& dialogs, QMenu& menu);

private:
    enum class Boundaries { Exact, Free };

    void clearLabel();
    /// For every label if none is given.
    void adoptResult(std::optional<LabelId> only, Boundaries boundaries);
    void importMask();

    Document& mDocument;
    SettledResult& mResult;
    FileDialogs& mDialogs;
    QWidget* mWindow;
};

} // namespace daub::gui
