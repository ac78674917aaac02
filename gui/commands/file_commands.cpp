#include "gui/commands/file_commands.h"

#include "engine/io/label_file.h"
#include "gui/document/sample.h"
#include "gui/text.h"
#include "gui/widgets/actions.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMessageBox>

namespace daub::gui {
namespace {

QString firstLocalFile(const QMimeData& content) {
    const QList<QUrl> urls = content.urls();
    const auto local = std::ranges::find_if(urls, &QUrl::isLocalFile);
    return local == urls.end() ? QString() : local->toLocalFile();
}

} // namespace

FileCommands::FileCommands(QMainWindow& window, Document& document, Worker& worker, FileDialogs& dialogs,
                           BackgroundWrites& writes, QMenu& menu, QToolBar& toolBar)
    : QObject(&window), mWindow(window), mDocument(document), mWorker(worker), mDialogs(dialogs),
      mWrites(writes) {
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
    connect(&worker, &Worker::exportFinished, this, [this](const QString& name, const QString& error) {
        if (error.isEmpty()) {
            mWrites.succeed(tr("Exported the labels to %1").arg(name));
        } else {
            mWrites.fail(tr("The labels could not be exported."), error);
        }
    });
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
    return !mWrites.holdUpClosing() && mayDiscardStrokes();
}

void FileCommands::openByDialog() {
    const QString name = mDialogs.askWhatToOpen(tr("Open Image"), tr("Images (%1)").arg(imagePatterns()));
    if (!name.isEmpty()) {
        openFile(name);
    }
}

void FileCommands::openFile(const QString& name) {
    open([&name] { return Picture::fromFile(toPath(name)); });
}

void FileCommands::open(const std::function<Picture()>& read) {
    Picture picture;
    if (!mDialogs.attempt(tr("The image could not be opened."), [&] { picture = read(); }) ||
        !mayDiscardStrokes()) {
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
        mDialogs.announce(tr("The clipboard holds no image"));
    }
}

void FileCommands::loadStrokes() {
    const QString name = mDialogs.askWhatToOpen(tr("Load Strokes"), tr("Label PNG (*.png *.PNG)"));
    if (name.isEmpty()) {
        return;
    }
    mDialogs.attempt(tr("The strokes could not be loaded."), [&] {
        const LabelMap map = io::readScribbles(toPath(name), mDocument.scribbles().size());
        // Unsaved strokes now live only in the undo history, so they still count as unsaved.
        const bool nothingAtStake = !mDocument.hasUnsavedStrokes();
        mDocument.editScribbles(Scribbles(map), tr("Load Strokes"));
        if (nothingAtStake) {
            mDocument.undoStack().setClean();
        }
        mDialogs.setStrokesFile(name);
    });
}

bool FileCommands::saveStrokes() {
    const QString name = mDialogs.askWhereToSaveStrokes();
    if (name.isEmpty() || !mDialogs.attempt(tr("The strokes could not be saved."), [&] {
            io::writeLabelMap(toPath(name), mDocument.scribbles().toMap());
        })) {
        return false;
    }
    mDialogs.setStrokesFile(name);
    mDocument.undoStack().setClean();
    mDialogs.announce(tr("Saved the strokes to %1").arg(name));
    return true;
}

void FileCommands::exportLabels() {
    const QString name = mDialogs.askWhereToSave(tr("Export Labels"), "-labels", {labelFormat()});
    if (!name.isEmpty()) {
        mWrites.begin(name);
        mWorker.exportLabels(toPath(name));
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

} // namespace daub::gui
