#pragma once

#include "engine/io/filter_output.h"
#include "gui/document/document.h"

#include <QMainWindow>

namespace daub::gui {

/// Such as "*.png *.PNG *.jpg", for every kind of image that can be opened.
QString imagePatterns();
io::OutputFormat labelFormat();

/// Asks for files, sparing those that are open, and tells how reading and writing them went.
class FileDialogs : public QObject {
    Q_OBJECT

public:
    FileDialogs(QMainWindow& window, const Document& document);

    /// Where the open picture's strokes came from: saving them suggests it, and all else spares it.
    void setStrokesFile(const QString& name) { mStrokesFile = name; }

    /// These three return nothing if cancelled or refused.
    QString askWhatToOpen(const QString& title, const QString& nameFilter);
    QString askWhereToSaveStrokes();
    /// Suggests the name of `source`, or else the picture's, with `ending` and the first format's extension.
    QString askWhereToSave(const QString& title, const QString& ending,
                           const std::vector<io::OutputFormat>& formats, const QString& source = {});

    /// Shows a busy cursor meanwhile, and `failure` with its cause if it throws.
    bool attempt(const QString& failure, const std::function<void()>& action);
    void warn(const QString& failure, const QString& cause);
    void announce(const QString& message);

private:
    QString askForTarget(const QString& title, const QString& suggestion,
                         const std::vector<io::OutputFormat>& formats);
    QString besidePicture(const QString& suffix) const;

    QMainWindow& mWindow;
    const Document& mDocument;
    QString mFolder;
    QString mStrokesFile;
};

} // namespace daub::gui
