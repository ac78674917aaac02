#include "gui/shell/launch.h"

#include "engine/io/annotations/scribbles/label_file.h"
#include "engine/io/annotations/scribbles/label_stack.h"
#include "engine/io/project/stroke_files.h"
#include "gui/document/samples.h"
#include "gui/shell/application.h"
#include "gui/shell/main_window.h"
#include "gui/shell/recent_files.h"
#include "gui/text.h"
#include "gui/widgets/icons.h"

#include <QMessageBox>

namespace daub::gui {
namespace {

/// Returns the reader's note on the file.
std::string addStrokes(Opening& opening, const std::filesystem::path& path) {
    if (!opening.picture) {
        throw Error("--scribbles goes with one image, not with a folder or a project");
    }
    const io::Strokes file = io::readStrokes(path, *opening.picture);
    opening.project.images.front().strokes = io::EncodedLabels(file.ids);
    opening.project.labels = file.labels;
    opening.project.background = file.background;
    return file.note;
}

} // namespace

int launch(int& argc, char** argv, LaunchOptions options) {
    nameApplication();
    // Strokes tell whether a stack is meant as one.
    const bool isOnePage = options.scribbles && !io::isLabelStack(*options.scribbles);
    const ReadingChoice choice{options.axes, options.spacing,
                               isOnePage ? io::Joining::Channels : io::Joining::Slices,
                               options.scribbles.has_value()};
    Opening opening = options.image ? openingOf(*options.image, recentFiles(), choice) : openingOfSample();
    const std::string note = options.scribbles ? addStrokes(opening, *options.scribbles) : std::string();

    for (io::ProjectImage& image : opening.project.images) {
        image.pixelSize = opening.origin == Origin::Saved ? image.pixelSize : options.pixelSize;
    }
    const auto application = makeApplication(argc, argv);
    MainWindow window(options.backends, std::move(options.parameters));
    window.restoreLayout();
    window.show();
    const std::weak_ptr<const Image> given = opening.picture ? opening.picture->image : nullptr;
    window.openCommands().start(opening);
    if (options.scribbles && window.document().picture().image == given.lock()) {
        window.dialogs().setStrokesFile(fromPath(std::filesystem::absolute(*options.scribbles)));
        window.dialogs().announce(toQString(note));
    }
    return QApplication::exec();
}

void showFailure(int& argc, char** argv, const std::string& problem) {
    // OpenGL may be what failed.
    qputenv("QT_XCB_GL_INTEGRATION", "none");
    QApplication::setAttribute(Qt::AA_ShareOpenGLContexts, false);
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString&) {
        if (type == QtFatalMsg) {
            std::_Exit(EXIT_FAILURE);
        }
    });
    nameApplication();
    const QApplication application(argc, argv);
    QApplication::setWindowIcon(applicationIcon());
    const QString cause = toQString(problem);
    QMessageBox box(QMessageBox::Critical, QApplication::translate("Launch", "Daub Cannot Start"),
                    cause.left(1).toUpper() + cause.mid(1) + '.', QMessageBox::Close);
    box.setTextFormat(Qt::PlainText);
    box.setTextInteractionFlags(Qt::TextSelectableByMouse);
    box.exec();
}

} // namespace daub::gui
