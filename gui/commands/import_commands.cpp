#include "gui/commands/import_commands.h"

#include "engine/io/annotations/import/import.h"
#include "gui/text.h"
#include "gui/widgets/actions.h"
#include "gui/widgets/dialog_parts.h"

#include <QMainWindow>
#include <QProgressDialog>

namespace daub::gui {

ImportCommands::ImportCommands(QMainWindow& window, const Document& document, Navigator& navigator,
                               const Freezer& freezer, FileDialogs& dialogs, QMenu& menu)
    : QObject(&window), mWindow(window), mDocument(document), mNavigator(navigator), mFreezer(freezer),
      mDialogs(dialogs) {
    QMenu& choices = *menu.addMenu(tr("&Import Annotations"));
    addCommand(choices, this,
               {"importFile",
                tr("From a &File…"),
                {},
                {},
                tr("COCO's or labelme's JSON, or YOLO's YAML, for the open images")},
               [this] {
                   import(mDialogs.askWhatToOpen(tr("Import Annotations"),
                                                 tr("Annotations (*.json *.xml *.yaml *.yml)")));
               });
    addCommand(choices, this,
               {"importFolder",
                tr("From a F&older…"),
                {},
                {},
                tr("COCO, YOLO, Pascal VOC or labelme, for the open images")},
               [this] { import(mDialogs.askForFolder(tr("Import Annotations"))); });
}

void ImportCommands::import(const QString& name) {
    if (name.isEmpty() || mDocument.count() == 0) {
        return;
    }
    mFreezer.finish();
    const io::Project before = mDocument.snapshot();
    Opening opening{Origin::Recovered,   before, mDocument.file(), mDocument.file(), {}, {},
                    mDocument.fileHash()};
    QStringList notes;
    bool isDone = false;
    mDialogs.attempt(tr("The annotations could not be imported."), [&] {
        QProgressDialog progress(tr("Importing…"), tr("Cancel"), 0, 100, &mWindow);
        progress.setWindowModality(Qt::WindowModal);
        progress.setMinimumDuration(500);
        try {
            const auto told = io::importAnnotations(opening.project, toPath(name), [&](double share) {
                progress.setValue(static_cast<int>(100 * share));
                if (progress.wasCanceled()) {
                    throw Cancelled();
                }
            });
            std::ranges::transform(told, std::back_inserter(notes), toQString);
            isDone = true;
        } catch (const Cancelled&) {
            mDialogs.announce(tr("Nothing was imported"));
        }
    });
    if (!isDone) {
        return;
    }
    const auto imported = [](const io::Project& project) {
        return std::ranges::count_if(project.images,
                                     [](const io::ProjectImage& image) { return !image.imported.empty(); });
    };
    const QString message = tr("Imported the results of %L1 of %L2 images")
                                .arg(imported(opening.project) - imported(before))
                                .arg(before.images.size());
    mNavigator.open(std::move(opening));
    mDialogs.announce(message);
    if (!notes.isEmpty()) {
        constexpr int inSight = 8;
        PlainMessage(mWindow, QMessageBox::Information, tr("Import Annotations"),
                     message + "\n\n" + notes.mid(0, inSight).join('\n'))
            .exec();
    }
}

} // namespace daub::gui
