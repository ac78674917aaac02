#pragma once

#include "engine/io/filters/filter_output.h"
#include "gui/dialogs/notices.h"
#include "gui/document/document.h"

namespace daub::gui {

/// Such as "*.png *.PNG *.jpg", for every kind of image that can be opened.
QString imagePatterns();

/// Asks for files, sparing those that are open.
class FileDialogs : public Notices {
    Q_OBJECT

public:
    /// What is to be written, which may replace its own earlier file.
    enum class Contents { Project, Strokes, Other };

    FileDialogs(QMainWindow& window, const Document& document);

    /// Where the open picture's strokes came from: saving them suggests it, and all else spares it.
    void setStrokesFile(const QString& name) { mStrokesFile = name; }
    /// Where the truth mask came from, which all writing spares; empty for none.
    void setTruthFile(const QString& name) { mTruthFile = name; }
    /// Those two, for writing that chooses its own names.
    std::vector<std::filesystem::path> sparedFiles() const;

    /// Where the open image lies, or else where the user last was.
    const QString& folder() const { return mFolder; }
    /// False, with a warning, if the file holds an image, the project, the strokes or the truth.
    bool mayWrite(const QString& name, Contents contents = Contents::Other);

    /// These return nothing if cancelled or refused.
    QString askWhatToOpen(const QString& title, const QString& nameFilter);
    QStringList askForImages(const QString& title);
    QString askForFolder(const QString& title);
    QString askWhereToSaveProject();
    QString askWhereToSaveStrokes();
    /// Suggests the name of `source`, or else the picture's, with `ending` and the first format's extension.
    QString askWhereToSave(const QString& title, const QString& ending,
                           const std::vector<io::OutputFormat>& formats, const QString& source = {});

private:
    QString askForTarget(const QString& title, const QString& suggestion,
                         const std::vector<io::OutputFormat>& formats, Contents contents);
    void setFolder(const std::filesystem::path& folder);
    QString besidePicture(const QString& suffix) const;

    const Document& mDocument;
    QString mFolder;
    QString mStrokesFile;
    QString mTruthFile;
};

} // namespace daub::gui
