#include "gui/dialogs/file_dialogs.h"

#include "engine/io/files/file.h"
#include "engine/io/images/image_folder.h"
#include "gui/text.h"

#include <QFileDialog>
#include <QSettings>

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
    for (const std::string_view extension : io::imageExtensions()) {
        patterns << '*' + toQString(extension) << '*' + toQString(extension).toUpper();
    }
    return patterns.join(' ');
}

FileDialogs::FileDialogs(QMainWindow& window, const Document& document)
    : Notices(window), mDocument(document), mFolder(QSettings().value("files/folder").toString()) {
    connect(&document, &Document::pictureChanged, this, [this] {
        mStrokesFile = mDocument.isSameVolume() ? mStrokesFile : QString();
        setFolder(mDocument.picture().path.parent_path());
    });
    connect(&document, &Document::replaced, this, [this] { setFolder(mDocument.file().parent_path()); });
}

void FileDialogs::setFolder(const std::filesystem::path& folder) {
    if (!folder.empty() && fromPath(folder) != mFolder) {
        mFolder = fromPath(folder);
        QSettings().setValue("files/folder", mFolder);
    }
}

std::vector<std::filesystem::path> FileDialogs::sparedFiles() const {
    return {toPath(mStrokesFile), toPath(mTruthFile)};
}

bool FileDialogs::mayWrite(const QString& name, Contents contents) {
    const std::filesystem::path path = toPath(name);
    QString objection;
    if (contents != Contents::Strokes && io::isSameFile(path, toPath(mStrokesFile))) {
        objection = tr("That file holds the strokes.");
    }
    if (io::isSameFile(path, toPath(mTruthFile))) {
        objection = tr("That file holds the truth mask.");
    }
    if (contents != Contents::Project && io::isSameFile(path, mDocument.file())) {
        objection = tr("That file holds the project.");
    }
    for (std::size_t index = 0; index < mDocument.count(); ++index) {
        if (const io::ProjectImage& entry = mDocument.entry(index);
            !entry.embedded && io::isSameFile(path, entry.path)) {
            objection = tr("That file is an open image.");
        }
    }
    if (!objection.isEmpty()) {
        warn(objection, tr("Choose another name, so that it is not overwritten."));
    }
    return objection.isEmpty();
}

QString FileDialogs::askWhatToOpen(const QString& title, const QString& nameFilter) {
    return QFileDialog::getOpenFileName(&window(), title, mFolder, nameFilter + ";;" + tr("All files (*)"),
                                        nullptr, QFileDialog::HideNameFilterDetails);
}

QStringList FileDialogs::askForImages(const QString& title) {
    return QFileDialog::getOpenFileNames(&window(), title, mFolder,
                                         tr("Images (%1);;All files (*)").arg(imagePatterns()), nullptr,
                                         QFileDialog::HideNameFilterDetails);
}

QString FileDialogs::askForFolder(const QString& title) {
    return QFileDialog::getExistingDirectory(&window(), title, mFolder);
}

QString FileDialogs::askWhereToSaveProject() {
    return askForTarget(tr("Save Project"),
                        mDocument.file().empty() ? QDir(mFolder).absoluteFilePath(mDocument.name() + ".daub")
                                                 : fromPath(mDocument.file()),
                        {{"Daub project", {".daub"}}}, Contents::Project);
}

QString FileDialogs::askWhereToSaveStrokes() {
    const io::OutputFormat format = mDocument.volume() ? io::OutputFormat{"OME-TIFF", {".ome.tif"}}
                                                       : io::OutputFormat{"Label PNG", {".png"}};
    const bool keepsName =
        !mStrokesFile.isEmpty() && (!mDocument.volume() || mStrokesFile.endsWith(usualExtensionOf(format)));
    return askForTarget(tr("Save Strokes"),
                        keepsName ? mStrokesFile : besidePicture("-scribbles" + usualExtensionOf(format)),
                        {format}, Contents::Strokes);
}

QString FileDialogs::askWhereToSave(const QString& title, const QString& ending,
                                    const std::vector<io::OutputFormat>& formats, const QString& source) {
    const QString suffix = ending + usualExtensionOf(formats.front());
    const QFileInfo origin(source);
    return askForTarget(title,
                        source.isEmpty() ? besidePicture(suffix)
                                         : origin.dir().absoluteFilePath(origin.completeBaseName() + suffix),
                        formats, Contents::Other);
}

QString FileDialogs::askForTarget(const QString& title, const QString& suggestion,
                                  const std::vector<io::OutputFormat>& formats, Contents contents) {
    QStringList filters;
    std::ranges::transform(formats, std::back_inserter(filters), nameFilterOf);
    QFileDialog dialog(&window(), title, suggestion, filters.join(";;"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(usualExtensionOf(formats.front()));
    connect(&dialog, &QFileDialog::filterSelected, this, [&](const QString& filter) {
        dialog.setDefaultSuffix(usualExtensionOf(formats[std::max<qsizetype>(filters.indexOf(filter), 0)]));
    });
    if (dialog.exec() != QDialog::Accepted) {
        return {};
    }
    QString name = dialog.selectedFiles().value(0);
    // Qt adds no suffix to a name with a dot in it, and a project is known by its extension.
    if (contents == Contents::Project && !isProjectFile(toPath(name))) {
        warn(tr("The name of a project must end in .daub."), name);
        return askForTarget(title, name + ".daub", formats, contents);
    }
    return mayWrite(name, contents) ? name : QString();
}

QString FileDialogs::besidePicture(const QString& suffix) const {
    return QDir(mFolder).absoluteFilePath(QFileInfo(mDocument.picture().title).completeBaseName() + suffix);
}

} // namespace daub::gui
