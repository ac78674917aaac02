#include "gui/commands/save_commands.h"

#include "gui/shell/recent_files.h"
#include "gui/text.h"
#include "gui/widgets/actions.h"
#include "gui/widgets/banner.h"
#include "gui/widgets/dialog_parts.h"

#include <QToolBar>

namespace daub::gui {

SaveCommands::SaveCommands(QMainWindow& window, Document& document, const JournalKeeper& journal,
                           const Freezer& freezer, FileDialogs& dialogs)
    : QObject(&window), mWindow(window), mDocument(document), mFreezer(freezer), mDialogs(dialogs) {
    auto* copy = new Banner(*window.centralWidget(), "lockWarning", Qt::AlignBottom);
    connect(copy->addButton("dismissLock", tr("Dismiss")), &QPushButton::clicked, copy, &QWidget::hide);
    connect(&document, &Document::saved, copy, &QWidget::hide);
    connect(&document, &Document::lockedOut, copy, [copy](const QString& cause) {
        copy->setText(cause.isEmpty()
                          ? cause
                          : tr("This is a copy, and saving it asks for another name.\n\n%1").arg(cause));
    });
    auto* warning = new Banner(*window.centralWidget(), "journalWarning", Qt::AlignBottom);
    connect(warning->addButton("dismiss", tr("Dismiss")), &QPushButton::clicked, warning, &QWidget::hide);
    connect(&journal, &JournalKeeper::mended, warning, &QWidget::hide);
    connect(&journal, &JournalKeeper::failed, warning, [warning](const QString& cause) {
        warning->setText(tr("Unsaved work would not survive a crash, so save often.\n\n%1").arg(cause));
    });
}

void SaveCommands::addTo(QMenu& menu, QToolBar& toolBar) {
    toolBar.addAction(addCommand(menu, this,
                                 {"save",
                                  tr("&Save Project"),
                                  {Qt::CTRL | Qt::Key_S},
                                  "save",
                                  tr("Saves the labels, the settings and every image's strokes in one file")},
                                 &SaveCommands::save));
    addCommand(menu, this, {"saveAs", tr("Save Project &As…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S}},
               &SaveCommands::saveAs);
}

bool SaveCommands::mayDiscard() {
    if (!mDocument.hasUnsavedWork()) {
        return true;
    }
    PlainMessage question(mWindow, QMessageBox::Question, tr("Unsaved Work"),
                          tr("Save your work on “%1”?").arg(mDocument.name()),
                          QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    const int answer = question.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool SaveCommands::save() {
    return mDocument.file().empty() ? saveAs() : saveTo(mDocument.file());
}

bool SaveCommands::saveAs() {
    if (mDocument.count() == 0) {
        return false;
    }
    const QString name = mDialogs.askWhereToSaveProject();
    return !name.isEmpty() && saveTo(toPath(name));
}

bool SaveCommands::saveTo(const std::filesystem::path& path) {
    if (!mDialogs.attempt(tr("The project could not be saved. Your work is still open: Save Project As can "
                             "put it elsewhere."),
                          [&] {
                              mFreezer.finish();
                              mDocument.saveAs(path);
                          })) {
        return false;
    }
    addRecentFile(path);
    mDialogs.announce(tr("Saved %1").arg(fromPath(path)));
    return true;
}

} // namespace daub::gui
