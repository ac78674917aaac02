#include "app/cli/opengl_probe.h"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

namespace daub::app {
namespace {

constexpr unsigned patienceInSeconds = 20;

/// The child's standard output leads to its parent.
[[noreturn]] void endProbe(const QString& answer) {
    const QByteArray text = answer.simplified().toUtf8();
    std::_Exit(write(STDOUT_FILENO, text.data(), text.size()) == text.size() ? EXIT_SUCCESS : EXIT_FAILURE);
}

/// Qt's last words are general advice; the cause came before them.
void endProbeIfFatal(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    static QString cause;
    if (cause.isEmpty() && type != QtDebugMsg) {
        cause = message;
    }
    if (type == QtFatalMsg) {
        endProbe("none (" + cause.trimmed() + ")");
    }
}

[[noreturn]] void runProbe(int& argc, char** argv) {
    qInstallMessageHandler(endProbeIfFatal);
    const QGuiApplication application(argc, argv);
    const QString platform = QGuiApplication::platformName();
    // NVIDIA's driver gives just the version that is asked for. Old drivers have no core profile.
    for (const auto& [major, minor] : {std::pair{4, 6}, {3, 3}, {2, 0}}) {
        QSurfaceFormat format;
        format.setRenderableType(QSurfaceFormat::OpenGL);
        format.setVersion(major, minor);
        format.setProfile(major > 2 ? QSurfaceFormat::CoreProfile : QSurfaceFormat::NoProfile);
        QOpenGLContext context;
        context.setFormat(format);
        if (!context.create()) {
            continue;
        }
        QOffscreenSurface surface;
        surface.setFormat(context.format());
        surface.create();
        if (context.makeCurrent(&surface)) {
            const auto ask = [&context](GLenum name) {
                return QString(reinterpret_cast<const char*>(context.functions()->glGetString(name)));
            };
            endProbe(ask(GL_VERSION) + "; " + ask(GL_RENDERER) + "; " + platform);
        }
    }
    endProbe("none (the " + platform + " display offers no OpenGL)");
}

std::string readToEnd(int descriptor) {
    std::string text;
    std::array<char, 256> piece{};
    for (ssize_t count = 0; (count = read(descriptor, piece.data(), piece.size())) > 0;) {
        text.append(piece.data(), count);
    }
    return text;
}

} // namespace

std::string probeOpenGl(int& argc, char** argv) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) {
        return std::string("unknown (") + std::strerror(errno) + ")";
    }
    const pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        alarm(patienceInSeconds);
        runProbe(argc, argv);
    }
    close(ends[1]);
    const std::string answer = readToEnd(ends[0]);
    close(ends[0]);
    int status = 0;
    if (child > 0 && waitpid(child, &status, 0) == child && WIFSIGNALED(status)) {
        return WTERMSIG(status) == SIGALRM
                   ? "none (the display does not answer)"
                   : std::string("none (starting it crashes: ") + strsignal(WTERMSIG(status)) + ")";
    }
    return answer.empty() ? "unknown (the probe gave no answer)" : answer;
}

} // namespace daub::app
