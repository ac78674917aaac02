#include "gui/commands/relinker.h"

#include "engine/io/project/project_images.h"
#include "gui/dialogs/task_progress.h"
#include "gui/text.h"
#include "gui/widgets/actions.h"

namespace daub::gui {

Relinker::Relinker(QMainWindow& window, Document& document, Navigator& navigator, FileDialogs& dialogs,
                   QMenu& menu)
    : QObject(&window), mDocument(document), mNavigator(navigator), mDialogs(dialogs),
      mBanner(new Banner(*window.centralWidget(), "imageProblem", Qt::AlignCenter)),
      mUseAnyway(mBanner->addButton("useAnyway", tr("Use It Anyway"))) {
    addCommand(menu, this,
               {"locateImages",
                tr("&Locate Images…"),
                {},
                {},
                tr("Finds the images that have moved, in and below a folder")},
               &Relinker::locate);
    connect(mBanner->addButton("locate", tr("Locate Images…")), &QPushButton::clicked, this,
            &Relinker::locate);
    connect(mUseAnyway, &QPushButton::clicked, &navigator, &Navigator::useAnyway);
    new TaskProgress(window, mTask, "searchProgress", tr("Checking images"));

    connect(&navigator, &Navigator::stateChanged, this, &Relinker::refresh);
    connect(&mTask, &Task::busyChanged, this, &Relinker::refresh);
    connect(&document, &Document::imageRemoved, &mTask, &Task::cancel); // its findings go by index
    connect(&document, &Document::replaced, this, [this] {
        mTask.cancel();
        if (!mDocument.file().empty()) {
            search(mDocument.file().parent_path(), Asked::No);
        }
    });
}

void Relinker::locate() {
    if (const QString folder = mDialogs.askForFolder(tr("Locate Images")); !folder.isEmpty()) {
        search(toPath(folder), Asked::Yes);
    }
}

void Relinker::search(const std::filesystem::path& folder, Asked asked) {
    struct Found {
        io::Project project;
        io::Relinking relinking;
    };
    mTask.start(
        [project = mDocument.snapshot(), folder](const Monitor& monitor) {
            Found found{project, {}};
            found.relinking = io::relink(found.project, {&folder, 1}, monitor);
            return found;
        },
        [this, asked](const Found& found) {
            const auto& [moved, missing] = found.relinking;
            if (!moved.empty()) {
                mDocument.relink(found.project, moved);
            }
            for (const std::size_t index : missing) {
                if (!QFile::exists(fromPath(mDocument.entry(index).path))) {
                    mDocument.noteFailure(index);
                }
            }
            if (asked == Asked::Yes || !moved.empty()) {
                mNavigator.retry();
            }
            if (asked == Asked::Yes || !moved.empty() || !missing.empty()) {
                mDialogs.announce(tr("Images found in a new place: %1. Missing or changed: %2.")
                                      .arg(moved.size())
                                      .arg(missing.size()));
            }
        },
        [this](const QString& cause) { mDialogs.warn(tr("The images could not be looked for."), cause); });
}

void Relinker::refresh() {
    QStringList lines;
    if (!mNavigator.problem().isEmpty()) {
        lines << tr("This image cannot be shown.") << mNavigator.problem();
        if (mDocument.entry(mDocument.current()).hasWork()) {
            lines << tr("Its strokes are kept, and are saved with the project.");
        }
        if (mTask.isBusy()) {
            lines << tr("Looking for it…");
        }
    }
    mUseAnyway->setVisible(mNavigator.canUseAnyway());
    mBanner->setText(lines.join("\n\n"));
}

} // namespace daub::gui
