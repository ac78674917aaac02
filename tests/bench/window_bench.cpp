// From an edit of the strokes to the first result for it having been drawn in the real window.
#include "gui/canvas/display_image.h"
#include "gui/shell/application.h"
#include "gui/shell/main_window.h"
#include "tests/bench/harness.h"

#include "engine/workspace/installed_encoders.h"
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QTimer>

namespace daub::bench {
namespace {

class LiveWindow {
public:
    LiveWindow(const Subject& subject, const Workload& workload, const Parameters& parameters)
        : mCorrections(workload.scribbles), mWindow({subject.backend, nullptr, {}}, parameters) {
        mWindow.document().replace({.project = {.labels = withLabels({}, workload.scribbles.labels())}});
        mWindow.document().showOther({{workload.image, {}}, gui::toDisplayImage(*workload.image)},
                                     workload.scribbles);
        mWindow.show();
        QObject::connect(&mWindow.worker(), &gui::Worker::updated, &mWindow,
                         [this](const gui::Update& update) {
                             if (!mArrived && update.frame) {
                                 mArrived = true;
                                 mWorkTimes.push_back(update.workTime.count());
                             }
                         });
        QObject::connect(&mWindow.canvas(), &QOpenGLWidget::frameSwapped, &mWindow,
                         [this] { mDrawn = mArrived; });
        strokeUntilDrawn();
        rest();
    }

    void strokeUntilDrawn() {
        mArrived = false;
        mWindow.document().editScribbles(mCorrections.next(), {});
        awaitDrawing();
    }

    void redraw() {
        mWindow.canvas().panBy({mRedraws++ % 2 == 0 ? 1.0 : -1.0, 0});
        awaitDrawing();
    }

    void awaitDrawing() {
        mDrawn = false;
        while (!mDrawn) {
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        mWindow.canvas().makeCurrent();
        QOpenGLContext::currentContext()->functions()->glFinish();
    }

    void rest() {
        constexpr int quietMilliseconds = 40;
        do {
            QEventLoop loop;
            QTimer::singleShot(quietMilliseconds, &loop, &QEventLoop::quit);
            loop.exec();
        } while (!mWindow.worker().isIdle());
    }

    /// The worker's time for the first result, without the drawing.
    double medianWorkMilliseconds() {
        std::ranges::sort(mWorkTimes);
        return mWorkTimes[mWorkTimes.size() / 2];
    }

    bool usesInterop() { return mWindow.canvas().displayPath().delivery == Delivery::Device; }

private:
    Corrections mCorrections;
    std::vector<double> mWorkTimes;
    int mRedraws = 0;
    bool mArrived = false;
    bool mDrawn = false;
    gui::MainWindow mWindow;
};

void addWindowBenchmarks(const Subject& subject) {
    addMedian(subject.name("redraw", ultraHd, 4), 9, [=](benchmark::State& /*state*/) {
        return [window = std::make_shared<LiveWindow>(subject, subject.photo.scaled(ultraHd, 4),
                                                      Parameters{})] { window->redraw(); };
    });
    for (const Preset& preset : presets()) {
        for (const Size size : {smallPhoto, fullHd, ultraHd, cameraPhoto}) {
            const auto current = std::make_shared<std::weak_ptr<LiveWindow>>();
            const auto prepare = [=](benchmark::State& state) {
                const auto window = std::make_shared<LiveWindow>(subject, subject.photo.scaled(size, 4),
                                                                 startingParameters(preset));
                state.counters["interop"] = window->usesInterop() ? 1 : 0;
                *current = window;
                return [window, &state] {
                    window->strokeUntilDrawn();
                    state.counters["work_ms"] = window->medianWorkMilliseconds();
                };
            };
            addMedian(subject.name("stroke_to_screen/" + std::string(preset.key), size, 4), 9, prepare, 1,
                      [=] { current->lock()->rest(); });
        }
    }
}

} // namespace
} // namespace daub::bench

int main(int argc, char** argv) {
    const auto application = daub::gui::makeApplication(argc, argv);
    return daub::bench::runBenchmarks(argc, argv, daub::bench::addWindowBenchmarks);
}
