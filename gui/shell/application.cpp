#include "gui/shell/application.h"

#include "engine/base/error.h"
#include "gui/shell/theme/theme.h"
#include "gui/widgets/icons.h"

#include <QOpenGLContext>

#include <cstdlib>
#include <iostream>

namespace daub::gui {

namespace {

/// Qt aborts if it cannot reach the display, and no exception can leave its handler.
void reportStartUpFailure(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    static QString firstWarning;
    if (firstWarning.isEmpty() && type != QtDebugMsg) {
        firstWarning = message.simplified();
    }
    if (type == QtFatalMsg) {
        std::cerr << "daub: the window cannot open: " << firstWarning.toStdString() << '\n';
        std::_Exit(EXIT_FAILURE);
    }
}

} // namespace

void nameApplication() {
    QApplication::setOrganizationName("daub");
    QApplication::setApplicationName("Daub");
    QGuiApplication::setDesktopFileName("daub");
}

std::unique_ptr<QApplication> makeApplication(int& argc, char** argv) {
    nameApplication();
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        throw Error("there is no display for the window (DISPLAY is not set); "
                    "\"daub segment\" and \"daub batch\" need none");
    }

    QSurfaceFormat format;
    // Left to choose, Qt takes OpenGL ES under NVIDIA's EGL.
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    // Waiting for the display would hold up input, and show each result a whole frame after its stroke.
    format.setSwapInterval(0);
    QSurfaceFormat::setDefaultFormat(format);
    QApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    // Someone who is debugging Qt's plugins wants all of its messages.
    const QtMessageHandler usual = qInstallMessageHandler(
        qEnvironmentVariableIsSet("QT_DEBUG_PLUGINS") ? nullptr : reportStartUpFailure);
    auto application = std::make_unique<QApplication>(argc, argv);
    qInstallMessageHandler(usual);

    const QOpenGLContext* context = QOpenGLContext::globalShareContext();
    if (!context || !context->isValid() || context->format().version() < format.version()) {
        throw Error("the window needs OpenGL 3.3, which this display does not offer");
    }

    // Merging the mouse's moves during a redraw would cut the corners off fast strokes.
    QApplication::setAttribute(Qt::AA_CompressHighFrequencyEvents, false);
    QApplication::setWindowIcon(applicationIcon());
    applyTheme();
    return application;
}

} // namespace daub::gui
