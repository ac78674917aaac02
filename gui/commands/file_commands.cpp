#include "gui/commands/file_commands.h"

#include "engine/error.h"
#include "engine/io/file.h"
#include "engine/io/image_file.h"
#include "engine/io/label_file.h"
#include "gui/document/sample.h"
#include "gui/text.h"
#include "gui/widgets/actions.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QImageReader>
#include <QMessageBox>
#include <QStatusBar>

namespace daub::gui {
namespace {

QString firstLocalFile(const QMimeData& content) {
    const QList<QUrl> urls = content.urls();
    const auto local = std::ranges::find_if(urls, &QUrl::isLocalFile);
    return local == urls.end() ? QString() : local->toLocalFile();
}

QString imagePatterns() {
    QStringList patterns;
    for (const QByteArray& format : QImageReader::supportedImageFormats()) {
        if (io::hasImageExtension("image." + format.toStdString())) {
            patterns << "*." + format << "*." + format.toUpper();
        }
    }
    return patterns.join(' ');
}

} // namespace

FileCommands::FileCommands(QMainWindow& window, Document& document, Worker& worker, QMenu& menu,
                           QToolBar& toolBar)
    : QObject(&window), mWindow(window), mDocument(document), mWorker(worker) {
    const auto add = [this, &menu](const ActionSpec& spec, auto command) {
        QAction* action = makeAction(this, spec);
        menu.addAction(action);
        connect(action, &QAction::triggered, this, command);
        return action;
    };
    auto* opening =
        add({"open", tr("&Open Image…"), {Qt::CTRL | Qt::Key_O}, "open"}, &FileCommands::openByDialog);
    add({"paste", tr("&Paste Image"), {Qt::CTRL | Qt::Key_V}}, &FileCommands::paste);
    add({"openSample", tr("Open S&ample")}, &FileCommands::openSample);
    menu.addSeparator();
    auto* loading = add({"loadStrokes",
                         tr("&Load Strokes…"),
                         {Qt::CTRL | Qt::Key_L},
                         {},
                         tr("Replaces the strokes with those in a label PNG; Undo brings them back")},
                        &FileCommands::loadStrokes);
    auto* saving = add({"saveStrokes",
                        tr("&Save Strokes…"),
                        {Qt::CTRL | Qt::Key_S},
                        "save",
                        tr("Writes the strokes as a label PNG, to go on with later")},
                       &FileCommands::saveStrokes);
    auto* exporting = add({"export",
                           tr("&Export Labels…"),
                           {Qt::CTRL | Qt::Key_E},
                           "export",
                           tr("Writes the settled result as a PNG whose grey values are the label ids")},
                          &FileCommands::exportLabels);
    menu.addSeparator();
    add({"quit", tr("&Quit"), {Qt::CTRL | Qt::Key_Q}}, [this] { mWindow.close(); });
    toolBar.addActions({opening, saving, exporting});
    toolBar.addSeparator();

    const auto refresh = [this, loading, saving, exporting] {
        loading->setEnabled(mDocument.hasPicture());
        saving->setEnabled(!mDocument.paintedLabels().empty());
        exporting->setEnabled(mDocument.paintedLabels().size() >= 2);
    };
    connect(&document, &Document::scribblesChanged, this, refresh);
    refresh();
    connect(&document, &Document::pictureChanged, this, [this] {
        mStrokesFile.clear();
        if (!mDocument.picture().path.empty()) {
            mFolder = fromPath(mDocument.picture().path.parent_path());
        }
    });
    connect(&worker, &Worker::exportFinished, this, &FileCommands::finishExport);
}

bool FileCommands::canOpen(const QMimeData& content) {
    return !firstLocalFile(content).isEmpty() || content.hasImage();
}

void FileCommands::openLater(const QMimeData& content) {
    const QString name = firstLocalFile(content);
    const QImage pixels = name.isEmpty() ? qvariant_cast<QImage>(content.imageData()) : QImage();
    const auto opening = [this, name, pixels] {
        if (name.isEmpty()) {
            open([&pixels] { return Picture::fromPixels(pixels, tr("Pasted image")); });
        } else {
            openFile(name);
        }
    };
    QMetaObject::invokeMethod(this, opening, Qt::QueuedConnection);
}

bool FileCommands::mayClose() {
    mCloseAfterExport = mExportsUnderWay > 0 && !mCloseAfterExport;
    if (mCloseAfterExport) {
        mWindow.statusBar()->showMessage(
            tr("Closing once the export is written. Close again to abandon it."));
    }
    return !mCloseAfterExport && mayDiscardStrokes();
}

void FileCommands::openByDialog() {
    const QString name = QFileDialog::getOpenFileName(&mWindow, tr("Open Image"), mFolder,
                                                      tr("Images (%1);;All files (*)").arg(imagePatterns()),
                                                      nullptr, QFileDialog::HideNameFilterDetails);
    if (!name.isEmpty()) {
        openFile(name);
    }
}

void FileCommands::openFile(const QString& name) {
    open([&name] { return Picture::fromFile(toPath(name)); });
}

void FileCommands::open(const std::function<Picture()>& read) {
    Picture picture;
    if (!attempt(tr("The image could not be opened."), [&] { picture = read(); }) || !mayDiscardStrokes()) {
        return;
    }
    // The next picture of a series usually wants the same labels; the sample's suit no other.
    Annotation annotation{Scribbles(picture.image->size()),
                          mDocument.picture().isSample ? std::vector<Label>() : mDocument.labels()};
    mDocument.open(std::move(picture), std::move(annotation));
}

void FileCommands::openSample() {
    if (mayDiscardStrokes()) {
        mDocument.open(samplePicture(), sampleAnnotation());
    }
}

void FileCommands::paste() {
    if (const QMimeData* content = QGuiApplication::clipboard()->mimeData(); content && canOpen(*content)) {
        openLater(*content);
    } else {
        announce(tr("The clipboard holds no image"));
    }
}

void FileCommands::loadStrokes() {
    const QString name = QFileDialog::getOpenFileName(&mWindow, tr("Load Strokes"), mFolder,
                                                      tr("Label PNG (*.png *.PNG);;All files (*)"));
    if (name.isEmpty()) {
        return;
    }
    attempt(tr("The strokes could not be loaded."), [&] {
        const LabelMap map = io::readScribbles(toPath(name), mDocument.scribbles().size());
        // Unsaved strokes now live only in the undo history, so they still count as unsaved.
        const bool nothingAtStake = !mDocument.hasUnsavedStrokes();
        mDocument.editScribbles(Scribbles(map), tr("Load Strokes"));
        if (nothingAtStake) {
            mDocument.undoStack().setClean();
        }
        mStrokesFile = name;
    });
}

bool FileCommands::saveStrokes() {
    const QString name = askWhereToSave(
        tr("Save Strokes"), mStrokesFile.isEmpty() ? besidePicture("-scribbles.png") : mStrokesFile);
    if (name.isEmpty() || !attempt(tr("The strokes could not be saved."),
                                   [&] { io::writeLabelMap(toPath(name), mDocument.scribbles().toMap()); })) {
        return false;
    }
    mStrokesFile = name;
    mDocument.undoStack().setClean();
    announce(tr("Saved the strokes to %1").arg(name));
    return true;
}

void FileCommands::exportLabels() {
    const QString name = askWhereToSave(tr("Export Labels"), besidePicture("-labels.png"));
    if (name.isEmpty()) {
        return;
    }
    if (io::isSameFile(toPath(name), toPath(mStrokesFile))) {
        warn(tr("That file holds the strokes."),
             tr("Choose another name, so that they are not overwritten."));
        return;
    }
    ++mExportsUnderWay;
    mWindow.statusBar()->showMessage(tr("Exporting to %1…").arg(name));
    mWorker.exportLabels(toPath(name));
}

void FileCommands::finishExport(const QString& name, const QString& error) {
    --mExportsUnderWay;
    if (error.isEmpty()) {
        announce(tr("Exported the labels to %1").arg(name));
        if (mCloseAfterExport) {
            mWindow.close();
        }
    } else {
        mCloseAfterExport = false;
        mWindow.statusBar()->clearMessage();
        warn(tr("The labels could not be exported."), error);
    }
}

bool FileCommands::mayDiscardStrokes() {
    if (!mDocument.hasUnsavedStrokes()) {
        return true;
    }
    QMessageBox question(QMessageBox::Question, tr("Unsaved Strokes"), {},
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &mWindow);
    question.setTextFormat(Qt::PlainText);
    question.setText(tr("Save the strokes on %1?").arg(mDocument.picture().title));
    question.setDefaultButton(QMessageBox::Save);
    const int answer = question.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && saveStrokes());
}

QString FileCommands::askWhereToSave(const QString& title, const QString& suggestion) {
    QFileDialog dialog(&mWindow, title, suggestion, tr("Label PNG (*.png)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("png");
    if (dialog.exec() != QDialog::Accepted) {
        return {};
    }
    QString name = dialog.selectedFiles().value(0);
    if (io::isSameFile(toPath(name), mDocument.picture().path)) {
        warn(tr("That file is the open image."), tr("Choose another name, so that it is not overwritten."));
        return {};
    }
    return name;
}

QString FileCommands::besidePicture(const QString& suffix) const {
    return QDir(mFolder).absoluteFilePath(QFileInfo(mDocument.picture().title).completeBaseName() + suffix);
}

bool FileCommands::attempt(const QString& failure, const std::function<void()>& action) {
    std::optional<QString> cause;
    QGuiApplication::setOverrideCursor(Qt::WaitCursor);
    try {
        action();
    } catch (const std::exception& error) {
        cause = toQString(causeOf(error));
    }
    QGuiApplication::restoreOverrideCursor();
    if (cause) {
        warn(failure, *cause);
    }
    return !cause;
}

void FileCommands::warn(const QString& failure, const QString& cause) {
    QMessageBox warning(QMessageBox::Warning, tr("Daub"), {}, QMessageBox::Ok, &mWindow);
    warning.setTextFormat(Qt::PlainText);
    warning.setText(failure + "\n\n" + cause);
    warning.exec();
}

void FileCommands::announce(const QString& message) {
    constexpr int shownMilliseconds = 6000;
    mWindow.statusBar()->showMessage(message, shownMilliseconds);
}

} // namespace daub::gui
