#include "gui/launch.h"

#include "engine/io/label_file.h"
#include "gui/application.h"
#include "gui/document/sample.h"
#include "gui/main_window.h"
#include "gui/text.h"

namespace daub::gui {

int launch(int& argc, char** argv, LaunchOptions options) {
    Picture picture = options.image ? Picture::fromFile(*options.image) : samplePicture();
    const Size size = picture.image->size();
    Annotation annotation{Scribbles(size), {}};
    if (options.scribbles) {
        annotation.scribbles = Scribbles(io::readScribbles(*options.scribbles, size));
    } else if (picture.isSample) {
        annotation = sampleAnnotation();
    }

    const auto application = makeApplication(argc, argv);
    MainWindow window(options.backends, std::move(options.parameters));
    window.document().open(std::move(picture), std::move(annotation));
    if (options.scribbles) {
        window.dialogs().setStrokesFile(fromPath(std::filesystem::absolute(*options.scribbles)));
    }
    window.show();
    return QApplication::exec();
}

} // namespace daub::gui
