#include "gui/application.h"

#include "engine/error.h"
#include "gui/widgets/icons.h"
#include "gui/widgets/theme.h"

#include <QOpenGLContext>

namespace daub::gui {

std::unique_ptr<QApplication> makeApplication(int& argc, char** argv) {
    // Qt would abort, with pages of advice about plugins.
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        throw Error("there is no display for the window (DISPLAY is not set); "
                    "\"daub segment\" and \"daub batch\" need none");

    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
    QApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    auto application = std::make_unique<QApplication>(argc, argv);

    const QOpenGLContext* context = QOpenGLContext::globalShareContext();
    if (!context || !context->isValid() || context->format().version() < format.version())
        throw Error("the window needs OpenGL 3.3, which this display does not offer");

    QApplication::setApplicationName("Daub");
    QApplication::setWindowIcon(applicationIcon());
    applyTheme();
    return application;
}

} // namespace daub::gui
