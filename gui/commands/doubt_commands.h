#pragma once

#include "gui/canvas/canvas.h"
#include "gui/dialogs/file_dialogs.h"
#include "gui/tasks/worker.h"
#include "gui/volume/section_navigator.h"

#include <QMenu>
#include <QToolBar>

namespace daub::gui {

/// Leads the user from one doubtful region to the next, starting again after each edit.
class DoubtCommands : public QObject {
    Q_OBJECT

public:
    DoubtCommands(Worker& worker, Canvas& canvas, SectionNavigator& sections, FileDialogs& dialogs,
                  QMenu& menu, QToolBar& toolBar);

private:
    void ask();
    void mark(const DoubtMark& doubt, const QString& message);
    void showNext(const DoubtAnswer& answer);

    Worker& mWorker;
    Canvas& mCanvas;
    SectionNavigator& mSections;
    FileDialogs& mDialogs;
    std::uint64_t mEdits = 0;
    std::optional<std::pair<DoubtMark, QString>> mAwaited; ///< What to show once another slice is in sight.
    std::size_t mShown = 0;                                ///< Regions since the last edit.
};

} // namespace daub::gui
