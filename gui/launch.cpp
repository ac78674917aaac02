#include "gui/launch.h"

#include "engine/io/label_file.h"
#include "gui/application.h"
#include "gui/main_window.h"
#include "gui/project/recent_files.h"
#include "gui/text.h"

namespace daub::gui {
namespace {

/// Returns the reader's note on the file.
std::string addStrokes(Opening& opening, const std::filesystem::path& path) {
    if (!opening.picture) {
        throw Error("--scribbles goes with one image, not with a folder or a project");
    }
    const io::ScribbleFile file = io::readScribbleFile(path, opening.picture->picture.image->size());
    io::StoredStrokes& strokes = opening.project.images.front().strokes;
    strokes = io::StoredStrokes(Scribbles(file.ids));
    opening.project.labels = withLabels(file.colours, strokes.labels());
    return file.note;
}

} // namespace

int launch(int& argc, char** argv, LaunchOptions options) {
    nameApplication();
    Opening opening = options.image ? openingOf(*options.image, recentFiles()) : openingOfSample();
    const std::string note = options.scribbles ? addStrokes(opening, *options.scribbles) : std::string();

    const auto application = makeApplication(argc, argv);
    MainWindow window(options.backends, std::move(options.parameters));
    window.restoreLayout();
    window.show();
    const std::weak_ptr<const Image> given = opening.picture ? opening.picture->picture.image : nullptr;
    window.openCommands().start(std::move(opening));
    if (options.scribbles && window.document().picture().image == given.lock()) {
        window.dialogs().setStrokesFile(fromPath(std::filesystem::absolute(*options.scribbles)));
        window.dialogs().announce(toQString(note));
    }
    return QApplication::exec();
}

} // namespace daub::gui
