#pragma once

#include "engine/workspace/project_export.h"
#include "gui/dialogs/export_dialog.h"
#include "gui/tasks/background_writes.h"
#include "gui/tasks/freezer.h"
#include "gui/tasks/task.h"

#include <QMenu>

namespace daub::gui {

/// Exports a snapshot of the project on a thread of its own, by the same calls as `daub export`.
class ExportCommands : public QObject {
    Q_OBJECT

public:
    ExportCommands(QMainWindow& window, Document& document, const Freezer& freezer, FileDialogs& dialogs,
                   BackgroundWrites& writes, const BackendChoice& backends, QMenu& menu, QToolBar& toolBar);
    bool isIdle() const { return !mTask.isBusy(); }

signals:
    /// An export has run to its end.
    void exported();

private:
    bool hasAnyResult() const;
    void ask(ExportScope scope, std::string_view format = {});
    void exportImage(io::ExportRequest request, const QString& file);
    void exportAll(io::ExportRequest request, const QString& folder);
    void summarise(const std::vector<ExportOutcome>& outcomes, const io::ExportNotes& notes,
                   const io::Project& project, const QString& folder);
    Task::Failure reportFailure();

    QMainWindow& mWindow;
    Document& mDocument;
    const Freezer& mFreezer;
    FileDialogs& mDialogs;
    BackgroundWrites& mWrites;
    BackendChoice mBackends; ///< Only the task uses them.
    QString mFileFolder;     ///< Where this project's single files have gone.
    QString mFolder;         ///< Where all of it has gone.
    Task mTask;
};

} // namespace daub::gui
