#include "gui/commands/export_commands.h"

#include "engine/io/project/project_images.h"
#include "gui/dialogs/task_progress.h"
#include "gui/text.h"
#include "gui/widgets/actions.h"
#include "gui/widgets/dialog_parts.h"

#include <QDir>
#include <QToolBar>

#include <set>

namespace daub::gui {

ExportCommands::ExportCommands(QMainWindow& window, Document& document, const Freezer& freezer,
                               FileDialogs& dialogs, BackgroundWrites& writes, const BackendChoice& backends,
                               QMenu& menu, QToolBar& toolBar)
    : QObject(&window), mWindow(window), mDocument(document), mFreezer(freezer), mDialogs(dialogs),
      mWrites(writes), mBackends(backends.siblings()) {
    auto* progress = new TaskProgress(window, mTask, "exportProgress", tr("Exporting"));
    connect(progress, &TaskProgress::cancelled, this, [this] {
        mWrites.abandon();
        mDialogs.announce(tr("The export was cancelled; the files written so far stay"));
    });
    connect(&document, &Document::replaced, this, [this] {
        mFileFolder.clear();
        mFolder.clear();
    });

    QAction* one = addCommand(menu, this,
                              {"export",
                               tr("&Export…"),
                               {Qt::CTRL | Qt::Key_E},
                               "export",
                               tr("Writes this image's result in a format that you choose")},
                              [this] { ask(ExportScope::Image); });
    QAction* all = addCommand(menu, this,
                              {"exportAll",
                               tr("E&xport All…"),
                               {Qt::CTRL | Qt::SHIFT | Qt::Key_E},
                               {},
                               tr("Writes every image's result to a folder")},
                              [this] { ask(ExportScope::All); });
    QAction* table =
        addCommand(menu, this,
                   {"exportTable",
                    tr("Export Ta&ble…"),
                    {},
                    {},
                    tr("Writes the measurements of the objects, and of a folder's images, as CSV")},
                   [this] {
                       ask(mDocument.count() > 1 ? ExportScope::All : ExportScope::Image,
                           mDocument.volume() ? "csv-3d" : "csv");
                   });
    one->setIconText(tr("Export…"));
    table->setIconText(tr("Table…"));
    toolBar.addAction(one);
    const auto refresh = [this, one, all, table] {
        const bool possible = isIdle() && hasAnyResult();
        one->setEnabled(possible);
        all->setEnabled(possible);
        table->setEnabled(possible);
    };
    connect(&mDocument, &Document::scribblesChanged, this, refresh);
    connect(&mDocument, &Document::imagesChanged, this, refresh);
    connect(&mTask, &Task::busyChanged, this, refresh);
    refresh();
}

bool ExportCommands::hasAnyResult() const {
    std::set<LabelId> painted;
    for (std::size_t index = 0; index < mDocument.count() && painted.size() < 2; ++index) {
        painted.insert(mDocument.labelsPaintedOn(index).begin(), mDocument.labelsPaintedOn(index).end());
        if (!mDocument.entry(index).frozen.empty() || !mDocument.entry(index).imported.empty()) {
            return true;
        }
    }
    return painted.size() >= 2;
}

void ExportCommands::ask(ExportScope scope, std::string_view format) {
    const QDir home(mDialogs.folder());
    const QString stem = toQString(io::exportStems(mDocument.outline().images)[mDocument.current()]);
    ExportDialog dialog(mWindow, mDocument, scope,
                        {(mFileFolder.isEmpty() ? home : QDir(mFileFolder))
                             .absoluteFilePath(stem + (format.empty() ? "-labels" : "-objects")),
                         mFolder.isEmpty() ? home.absoluteFilePath("export") : mFolder});
    if (!format.empty()) {
        dialog.chooseFormat(format);
    }
    if (dialog.exec() != QDialog::Accepted || !mDialogs.mayWrite(dialog.target())) {
        return;
    }
    mDocument.setBackground(dialog.options().background);
    mFreezer.finish();
    // The dialog has asked before replacing any file.
    io::ExportRequest request{mDocument.snapshot(), mDocument.file(),       &dialog.format(),
                              dialog.options(),     mDialogs.sparedFiles(), io::FolderJob::Replacing::AnyFile,
                              dialog.reviewedOnly()};
    mWrites.begin(dialog.target());
    if (dialog.scope() == ExportScope::Image) {
        mFileFolder = QFileInfo(dialog.target()).path();
        exportImage(std::move(request), dialog.target());
    } else {
        mFolder = dialog.target();
        exportAll(std::move(request), mFolder);
    }
}

void ExportCommands::exportImage(io::ExportRequest request, const QString& file) {
    mTask.start(
        [this, request = std::move(request), file](const Monitor& monitor) {
            return exportProjectImage(request, request.project.current, toPath(file), mBackends, monitor);
        },
        [this, file](const io::ExportNotes& notes) {
            emit exported();
            const QString message = tr("Exported to %1").arg(file);
            QStringList lines;
            std::ranges::transform(notes, std::back_inserter(lines), toQString);
            if (lines.isEmpty()) {
                mWrites.succeed(message);
            } else {
                mWrites.fail(message, lines.join('\n'));
            }
        },
        reportFailure());
}

void ExportCommands::exportAll(io::ExportRequest request, const QString& folder) {
    const auto shared = std::make_shared<const io::ExportRequest>(std::move(request));
    mTask.start(
        [this, shared, folder](const Monitor& monitor) {
            std::vector<ExportOutcome> outcomes;
            const auto collect = [&outcomes](const ExportOutcome& outcome) {
                outcomes.push_back(outcome);
                return true;
            };
            io::ExportNotes notes = exportProject(*shared, toPath(folder), mBackends, collect, monitor);
            return std::pair(std::move(outcomes), std::move(notes));
        },
        [this, shared, folder](const std::pair<std::vector<ExportOutcome>, io::ExportNotes>& told) {
            emit exported();
            summarise(told.first, told.second, shared->project, folder);
        },
        reportFailure());
}

void ExportCommands::summarise(const std::vector<ExportOutcome>& outcomes, const io::ExportNotes& notes,
                               const io::Project& project, const QString& folder) {
    using Kind = ExportOutcome::Kind;
    QStringList remarks;
    for (const auto& [kind, word] : {std::pair{Kind::Failed, tr("failed")},
                                     {Kind::Skipped, tr("skipped")},
                                     {Kind::Written, tr("written")}}) {
        for (const ExportOutcome& outcome : outcomes) {
            if (outcome.kind == kind && !outcome.message.empty()) {
                remarks << tr("%1, %2: %3")
                               .arg(titleOf(project.images[outcome.image]), word, toQString(outcome.message));
            }
        }
    }
    std::ranges::transform(notes, std::back_inserter(remarks), toQString);
    const bool hasProblems = !remarks.isEmpty();
    for (const ExportOutcome& outcome : outcomes) {
        if (!outcome.isReviewed) {
            remarks << tr("%1: nobody has reviewed it").arg(titleOf(project.images[outcome.image]));
        }
    }
    const QString message = tr("Exported %1 of %2 images to %3")
                                .arg(std::ranges::count(outcomes, Kind::Written, &ExportOutcome::kind))
                                .arg(outcomes.size())
                                .arg(folder);
    if (remarks.isEmpty()) {
        mWrites.succeed(message);
        return;
    }
    mWrites.abandon();
    constexpr int inSight = 5;
    PlainMessage summary(mWindow, hasProblems ? QMessageBox::Warning : QMessageBox::Information, tr("Export"),
                         message + "\n\n" + remarks.mid(0, inSight).join('\n'));
    if (remarks.size() > inSight) {
        summary.setText(summary.text() + '\n' + tr("and %1 more").arg(remarks.size() - inSight));
        summary.setDetailedText(remarks.join('\n'));
    }
    summary.exec();
}

Task::Failure ExportCommands::reportFailure() {
    return [this](const QString& cause) { mWrites.fail(tr("The labels could not be exported."), cause); };
}

} // namespace daub::gui
