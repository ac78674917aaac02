#include "gui/commands/file_dialogs.h"

#include "engine/io/file.h"
#include "engine/io/image_file.h"
#include "gui/text.h"

#include <QFileDialog>
#include <QGuiApplication>
#include <QImageReader>
#include <QMessageBox>
#include <QStatusBar>

namespace daub::gui {
namespace {

QString nameFilterOf(const io::OutputFormat& format) {
    QStringList patterns;
    for (const std::string_view extension : format.extensions) {
        patterns << '*' + toQString(extension);
    }
    return QString("%1 (%2)").arg(toQString(format.title), patterns.join(' '));
}

QString usualExtensionOf(const io::OutputFormat& format) {
    return toQString(format.extensions.front());
}

} // namespace

QString imagePatterns() {
    QStringList patterns;
    for (const QByteArray& format : QImageReader::supportedImageFormats()) {
        if (io::hasImageExtension("image." + format.toStdString())) {
            patterns << "*." + format << "*." + format.toUpper();
        }
    }
    return patterns.join(' ');
}

io::OutputFormat labelFormat() {
    return {"Label PNG", {".png"}};
}

FileDialogs::FileDialogs(QMainWindow& window, const Document& document)
    : mWindow(window), mDocument(document) {
    connect(&document, &Document::pictureChanged, this, [this] {
        mStrokesFile.clear();
        if (!mDocument.picture().path.empty()) {
            mFolder = fromPath(mDocument.picture().path.parent_path());
        }
    });
}

QString FileDialogs::askWhatToOpen(const QString& title, const QString& nameFilter) {
    return QFileDialog::getOpenFileName(&mWindow, title, mFolder, nameFilter + ";;" + tr("All files (*)"),
                                        nullptr, QFileDialog::HideNameFilterDetails);
}

QString FileDialogs::askWhereToSaveStrokes() {
    return askForTarget(tr("Save Strokes"),
                        mStrokesFile.isEmpty() ? besidePicture("-scribbles.png") : mStrokesFile,
                        {labelFormat()});
}

QString FileDialogs::askWhereToSave(const QString& title, const QString& ending,
                                    const std::vector<io::OutputFormat>& formats, const QString& source) {
    const QString suffix = ending + usualExtensionOf(formats.front());
    const QFileInfo origin(source);
    QString name =
        askForTarget(title,
                     source.isEmpty() ? besidePicture(suffix)
                                      : origin.dir().absoluteFilePath(origin.completeBaseName() + suffix),
                     formats);
    if (io::isSameFile(toPath(name), toPath(mStrokesFile))) {
        warn(tr("That file holds the strokes."),
             tr("Choose another name, so that they are not overwritten."));
        return {};
    }
    return name;
}

QString FileDialogs::askForTarget(const QString& title, const QString& suggestion,
                                  const std::vector<io::OutputFormat>& formats) {
    QStringList filters;
    std::ranges::transform(formats, std::back_inserter(filters), nameFilterOf);
    QFileDialog dialog(&mWindow, title, suggestion, filters.join(";;"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(usualExtensionOf(formats.front()));
    connect(&dialog, &QFileDialog::filterSelected, this, [&](const QString& filter) {
        dialog.setDefaultSuffix(usualExtensionOf(formats[std::max<qsizetype>(filters.indexOf(filter), 0)]));
    });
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

QString FileDialogs::besidePicture(const QString& suffix) const {
    return QDir(mFolder).absoluteFilePath(QFileInfo(mDocument.picture().title).completeBaseName() + suffix);
}

bool FileDialogs::attempt(const QString& failure, const std::function<void()>& action) {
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

void FileDialogs::warn(const QString& failure, const QString& cause) {
    QMessageBox warning(QMessageBox::Warning, tr("Daub"), {}, QMessageBox::Ok, &mWindow);
    warning.setTextFormat(Qt::PlainText);
    warning.setText(failure + "\n\n" + cause);
    warning.exec();
}

void FileDialogs::announce(const QString& message) {
    constexpr int shownMilliseconds = 6000;
    mWindow.statusBar()->showMessage(message, shownMilliseconds);
}

} // namespace daub::gui
