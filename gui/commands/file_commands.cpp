#include "gui/commands/file_commands.h"

#include "engine/io/annotations/scribbles/label_file.h"
#include "engine/io/project/stroke_files.h"
#include "gui/text.h"
#include "gui/widgets/actions.h"

namespace daub::gui {

FileCommands::FileCommands(Document& document, FileDialogs& dialogs, QMenu& menu)
    : QObject(&menu), mDocument(document), mDialogs(dialogs) {
    QAction* loading =
        addCommand(menu, this,
                   {"loadStrokes",
                    tr("&Load Strokes…"),
                    {Qt::CTRL | Qt::Key_L},
                    {},
                    tr("Replaces this image's strokes with those in a file; Undo brings them back")},
                   &FileCommands::loadStrokes);
    QAction* saving =
        addCommand(menu, this,
                   {"saveStrokes",
                    tr("Save S&trokes…"),
                    {},
                    {},
                    tr("Writes this image's strokes as a label PNG, or a volume's as OME-TIFF")},
                   &FileCommands::saveStrokes);
    const auto refresh = [this, loading, saving] {
        loading->setEnabled(mDocument.hasPicture());
        saving->setEnabled(!mDocument.paintedLabels().empty());
    };
    connect(&document, &Document::scribblesChanged, this, refresh);
    refresh();
}

void FileCommands::loadStrokes() {
    const QString name = mDialogs.askWhatToOpen(tr("Load Strokes"), tr("Strokes (%1)").arg(imagePatterns()));
    if (name.isEmpty()) {
        return;
    }
    mDialogs.attempt(tr("The strokes could not be loaded."), [&] {
        const io::Strokes file = io::readStrokes(toPath(name), mDocument.picture(), mDocument.labels());
        mDocument.editAllScribbles(file.ids, "Load Strokes", Document::Gesture::None, file.labels,
                                   file.background);
        mDialogs.setStrokesFile(name);
        mDialogs.announce(toQString(file.note));
    });
}

void FileCommands::saveStrokes() {
    const QString name = mDialogs.askWhereToSaveStrokes();
    if (!name.isEmpty() && mDialogs.attempt(tr("The strokes could not be saved."), [&] {
            io::LoadedImage image = static_cast<const io::LoadedImage&>(mDocument.picture());
            image.volume = mDocument.volume();
            io::writeStrokes(toPath(name), mDocument.allScribbles(), image, mDocument.labels());
        })) {
        mDialogs.setStrokesFile(name);
        mDialogs.announce(tr("Saved the strokes to %1").arg(name));
    }
}

} // namespace daub::gui
