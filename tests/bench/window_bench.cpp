// From an edit of the strokes to the first result for it having been drawn in the real window.
#include "gui/canvas/display_image.h"
#include "gui/shell/application.h"
#include "gui/shell/main_window.h"
#include "tests/bench/harness.h"

#include "engine/workspace/installed_encoders.h"
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QTableView>
#include <QTimer>

#include <random>

namespace daub::bench {
namespace {

class LiveWindow {
public:
    LiveWindow(const Subject& subject, const Workload& workload, const Parameters& parameters)
        : mCorrections(workload.scribbles), mWindow({subject.backend, nullptr, {}}, parameters) {
        mWindow.document().replace({.project = {.labels = withLabels({}, workload.scribbles.labels())}});
        gui::Picture picture;
        picture.image = workload.image;
        picture.display = gui::toDisplayImage(*workload.image);
        mWindow.document().showOther(picture, workload.scribbles);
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
        } while (!mWindow.worker().isIdle() || !mWindow.objects().isIdle());
    }

    /// The worker's time for the first result, without the drawing.
    double medianWorkMilliseconds() {
        std::ranges::sort(mWorkTimes);
        return mWorkTimes[mWorkTimes.size() / 2];
    }

    /// From the switch that separates objects until the table is drawn. The window's own redraw is left out.
    void switchUntilTabled(bool split) {
        QEventLoop loop;
        QObject::connect(&mWindow.objects(), &gui::LiveObjects::changed, &loop, &QEventLoop::quit);
        mWindow.setUpdatesEnabled(false);
        setSplit(split);
        loop.exec();
        mWindow.setUpdatesEnabled(true);
        mWindow.findChild<QTableView*>("objectTable")->grab();
    }

    void setSplit(bool split) {
        Parameters parameters = mWindow.document().parameters();
        parameters.objects.split[2] = split;
        mWindow.document().setParameters(parameters);
    }

    double objectCount() { return static_cast<double>(mWindow.objects().shown()->objects.size()); }

    bool usesInterop() { return mWindow.canvas().displayPath().delivery == Delivery::Device; }

private:
    Corrections mCorrections;
    std::vector<double> mWorkTimes;
    int mRedraws = 0;
    bool mArrived = false;
    bool mDrawn = false;
    gui::MainWindow mWindow;
};

/// 5,000 discs in pairs that touch, in noisy grey, with every pixel painted.
Workload pairedDiscs(int radius) {
    constexpr Size pairs{40, 63};
    const Size plot{5 * radius, 3 * radius};
    LabelMap labels({pairs.width * plot.width, pairs.height * plot.height}, 1, 1);
    std::mt19937 random(1);
    for (int disc = 0; disc < 5000; ++disc) {
        const int column = disc / 2 % pairs.width;
        const int row = disc / 2 / pairs.width;
        const Position centre{column * plot.width + (disc % 2 == 0 ? 1.6 : 3.3) * radius,
                              (row + 0.4) * plot.height + radius * 0.1 * static_cast<double>(random() % 7)};
        fill(labels, sweptBy(centre, centre, 2 * radius, labels.size()), 2);
    }
    Raster<float> samples(labels.size());
    std::ranges::transform(labels.values(), samples.values().begin(), [&](LabelId id) {
        return 0.3F * id + 0.001F * static_cast<float>(random() % 100);
    });
    return {std::make_shared<const Image>(std::move(samples), ColourModel::Channels), LabelStore(labels)};
}

void addObjectBenchmark(const Subject& subject, int radius, bool split) {
    const auto current = std::make_shared<std::weak_ptr<LiveWindow>>();
    const auto prepare = [=](benchmark::State& state) {
        const auto window = std::make_shared<LiveWindow>(subject, pairedDiscs(radius), Parameters{});
        *current = window;
        window->setSplit(!split);
        window->rest();
        return [window, split, &state] {
            window->switchUntilTabled(split);
            state.counters["objects"] = window->objectCount();
        };
    };
    addMedian(subject.name(split ? "split_to_table" : "regions_to_table", {200 * radius, 189 * radius}), 15,
              prepare, 1, [=] {
                  current->lock()->setSplit(!split);
                  current->lock()->rest();
              });
}

void addWindowBenchmarks(const Subject& subject) {
    for (const int radius : {5, 10, 15}) {
        addObjectBenchmark(subject, radius, true);
        addObjectBenchmark(subject, radius, false);
    }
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
