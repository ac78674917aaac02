#include "gui/commands/open_commands.h"

#include "engine/io/arrays/stored_array.h"
#include "gui/dialogs/axes_dialog.h"
#include "gui/dialogs/task_progress.h"
#include "gui/document/samples.h"
#include "gui/shell/recent_files.h"
#include "gui/text.h"
#include "gui/widgets/actions.h"
#include "gui/widgets/dialog_parts.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QToolBar>

namespace daub::gui {
namespace {

QStringList localFiles(const QMimeData& content) {
    QStringList names;
    for (const QUrl& url : content.urls()) {
        if (url.isLocalFile()) {
            names << url.toLocalFile();
        }
    }
    return names;
}

std::vector<std::filesystem::path> toPaths(const QStringList& names) {
    std::vector<std::filesystem::path> paths;
    for (const QString& name : names) {
        if (!name.isEmpty()) {
            paths.push_back(toPath(name));
        }
    }
    return paths;
}

} // namespace

OpenCommands::OpenCommands(QMainWindow& window, Document& document, Navigator& navigator,
                           const JournalKeeper& journal, SaveCommands& saving, FileDialogs& dialogs)
    : QObject(&window), mWindow(window), mDocument(document), mNavigator(navigator), mJournal(journal),
      mSaving(saving), mDialogs(dialogs) {
    new TaskProgress(window, mTask, "openProgress", tr("Opening"));
}

void OpenCommands::addTo(QMenu& menu, QToolBar& toolBar) {
    toolBar.addAction(addCommand(menu, this, {"open", tr("&Open Image…"), {Qt::CTRL | Qt::Key_O}, "open"},
                                 [this] { open(mDialogs.askForImages(tr("Open Image"))); }));
    addCommand(menu, this,
               {"openFolder",
                tr("Open &Folder…"),
                {Qt::CTRL | Qt::SHIFT | Qt::Key_O},
                {},
                tr("Opens all the images in a folder, with one set of labels")},
               [this] { open({mDialogs.askForFolder(tr("Open Folder"))}); });
    addCommand(menu, this,
               {"openStack",
                tr("Open Folder as Stac&k…"),
                {},
                {},
                tr("Opens a folder of numbered slices as one volume")},
               [this] {
                   if (const QString name = mDialogs.askForFolder(tr("Open Folder as Stack"));
                       !name.isEmpty()) {
                       read([path = toPath(name)] {
                           return openingOf(path, {}, {io::isArrayFolder(path) ? "" : "ZYX"});
                       });
                   }
               });
    addCommand(menu, this, {"openProject", tr("Open Pro&ject…"), {Qt::CTRL | Qt::Key_J}},
               [this] { open({mDialogs.askWhatToOpen(tr("Open Project"), tr("Daub projects (*.daub)"))}); });
    QMenu* recent = menu.addMenu(tr("Open &Recent"));
    recent->setObjectName("recent");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecent(*recent); });
    addCommand(menu, this, {"paste", tr("&Paste Image"), {Qt::CTRL | Qt::Key_V}}, &OpenCommands::paste);
    QMenu& samples = *menu.addMenu(tr("Open Sa&mple"));
    // In the order of Sample.
    for (int index = 0; const ActionSpec& spec : {ActionSpec{"openSample", tr("A Painted &Cup")},
                                                  {"sampleNuclei", tr("&Nuclei to Count")},
                                                  {"sampleTissue", tr("&Micrographs to Measure")},
                                                  {"samplePhotos", tr("Photos to &Annotate")},
                                                  {"samplePortrait", tr("A &Portrait to Cut Out")}}) {
        addCommand(samples, this, spec,
                   [this, sample = static_cast<Sample>(index++)] { offer(openingOfSample(sample)); });
    }
    addCommand(menu, this, {"addImages", tr("A&dd Images…"), {}, {}, tr("Adds images to the open project")},
               &OpenCommands::addImages);
    addCommand(menu, this,
               {"recover", tr("Reco&ver Unsaved Work…"), {}, {}, tr("Offers what a crash left behind")},
               [this] {
                   if (std::vector<LostWork> found = findLostWork(); found.empty()) {
                       mDialogs.announce(tr("There is no work to recover"));
                   } else {
                       recover(std::move(found));
                   }
               });
}

void OpenCommands::start(const Opening& opening) {
    const std::filesystem::path& earlier = opening.earlierProject;
    adopt(opening);
    if (recover(findLostWork())) {
        return;
    }
    if (!earlier.empty()) {
        divertToEarlierProject(earlier);
    } else if (opening.question) {
        askAbout(opening);
    }
}

void OpenCommands::askAbout(const Opening& opening) {
    if (AxesDialog dialog(mWindow, *opening.question); dialog.exec() == QDialog::Accepted) {
        read([path = opening.source, choice = dialog.choice()] { return openingOf(path, {}, choice); });
    }
}

bool OpenCommands::canOpen(const QMimeData& content) {
    return !localFiles(content).isEmpty() || content.hasImage();
}

void OpenCommands::open(const QMimeData& content) {
    if (const QStringList names = localFiles(content); !names.isEmpty()) {
        open(names);
    } else {
        read([pixels = qvariant_cast<QImage>(content.imageData())] { return openingOfPixels(pixels); });
    }
}

void OpenCommands::open(const QStringList& names) {
    if (const auto paths = toPaths(names); paths.size() == 1) {
        read([path = paths.front(), recent = recentFiles()] { return openingOf(path, recent); });
    } else if (!paths.empty()) {
        read([paths] { return Opening{.project = {.images = imagesAmong(paths)}}; });
    }
}

void OpenCommands::read(std::function<Opening()> reading) {
    mTask.start([reading = std::move(reading)](const Monitor& /*monitor*/) { return reading(); },
                [this](Opening opening) { offer(std::move(opening)); },
                [this](const QString& cause) { mDialogs.warn(tr("That could not be opened."), cause); });
}

void OpenCommands::offer(Opening opening) {
    if (opening.question) {
        askAbout(opening);
        return;
    }
    if (!opening.earlierProject.empty() && divertToEarlierProject(opening.earlierProject)) {
        return;
    }
    const bool reopens = mDocument.hasUnsavedWork() && opening.origin == Origin::Saved;
    if (!mSaving.mayDiscard()) {
        return;
    }
    // If the work has just been saved in the very file that was read, what was read is out of date.
    if (!(reopens && !mDocument.hasUnsavedWork() && io::isSameFile(opening.file, mDocument.file()))) {
        adopt(std::move(opening));
    }
}

bool OpenCommands::divertToEarlierProject(const std::filesystem::path& file) {
    PlainMessage question(mWindow, QMessageBox::Question, tr("Open Folder"),
                          tr("A project has been saved for this folder:\n\n%1").arg(fromPath(file)),
                          QMessageBox::Open | QMessageBox::No | QMessageBox::Cancel, QMessageBox::Open);
    question.button(QMessageBox::Open)->setText(tr("&Open the Project"));
    question.button(QMessageBox::No)->setText(tr("Start Afresh"));
    const int answer = question.exec();
    if (answer == QMessageBox::Open) {
        open({fromPath(file)});
    }
    return answer != QMessageBox::No;
}

void OpenCommands::adopt(Opening opening) {
    if (!opening.source.empty()) {
        addRecentFile(opening.source);
    }
    mNavigator.open(std::move(opening));
}

void OpenCommands::paste() {
    if (const QMimeData* content = QGuiApplication::clipboard()->mimeData(); content && canOpen(*content)) {
        open(*content);
    } else {
        mDialogs.announce(tr("The clipboard holds no image"));
    }
}

void OpenCommands::addImages() {
    const auto paths = toPaths(mDialogs.askForImages(tr("Add Images")));
    if (!paths.empty()) {
        mDialogs.attempt(tr("The images could not be added."), [&] {
            mDialogs.announce(tr("Images added: %1").arg(mDocument.addImages(imagesAmong(paths))));
            mNavigator.retry();
        });
    }
}

bool OpenCommands::recover(std::vector<LostWork> found) {
    std::optional<LostWork> work = chooseLostWork(mWindow, std::move(found));
    if (!work || !mSaving.mayDiscard()) {
        return false;
    }
    adopt(std::move(work->opening));
    if (mJournal.isUpToDate()) {
        QFile::remove(fromPath(work->journal));
    }
    return true;
}

void OpenCommands::listRecent(QMenu& menu) {
    menu.clear();
    for (const std::filesystem::path& path : recentFiles()) {
        const QString name = fromPath(path);
        menu.addAction(QString(name).replace('&', "&&"), this, [this, name] { open({name}); });
    }
    const bool any = !menu.isEmpty();
    menu.addSeparator();
    menu.addAction(tr("&Clear the List"), clearRecentFiles)->setEnabled(any);
}

} // namespace daub::gui
