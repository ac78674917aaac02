// The whole pipeline, as the window and the command line drive it.
#include "engine/stages/segmenter.h"
#include "tests/bench/benchmarks.h"

#include <cmath>
#include <utility>

namespace daub::bench {
namespace {

/// A settled image, and the edits to make to it.
struct Session {
    Session(const Subject& subject, Size size, int labels)
        : workload(subject.photo.scaled(size, labels)), corrections(workload.scribbles),
          segmenter({subject.backend, nullptr, {}}) {
        request.delivery = subject.backend->readsHostMemory() ? Delivery::Host : Delivery::Device;
        open();
    }

    void open() {
        segmenter.setInputs({});
        segmenter.setInputs({workload.image, workload.scribbles});
        segmenter.settle();
    }

    Workload workload;
    Corrections corrections;
    Segmenter segmenter;
    FrameRequest request;
};

/// The solver's iterations, each weighted by its level's share of the working grid's pixels.
double fullSizeIterations(const Progress& progress) {
    double total = 0;
    int counted = 0;
    for (const EnergySample& sample : progress.history) {
        total += std::ldexp(sample.iteration - std::exchange(counted, sample.iteration), -2 * sample.level);
    }
    return total;
}

void strokeToSettled(Session& session) {
    session.segmenter.setInputs({session.segmenter.inputs().image, session.corrections.next()});
    session.segmenter.settle();
    session.segmenter.frame(session.request);
}

void imageToLabels(Session& session) {
    session.open();
    session.segmenter.labels();
}

} // namespace

void addPipelineBenchmarks(const Subject& subject) {
    const auto add = [&](const std::string& what, Size size, int labels, int runs, void (*action)(Session&)) {
        addMedian(subject.name(what, size, labels), runs, [=](benchmark::State& state) {
            const auto session = std::make_shared<Session>(subject, size, labels);
            state.counters["iterations"] = session->segmenter.progress().iterations;
            state.counters["work"] = labels * fullSizeIterations(session->segmenter.progress());
            return [=] { action(*session); };
        });
    };
    for (const Size size : {smallPhoto, fullHd, ultraHd, cameraPhoto}) {
        add("stroke_to_settled", size, 4, 21, strokeToSettled);
    }
    constexpr Size tenthOfCamera{1897, 1265};
    for (const Size size : {smallPhoto, tenthOfCamera, cameraPhoto}) {
        for (const int labels : {4, 40}) {
            add("image_to_labels", size, labels, 3, imageToLabels);
        }
    }
}

} // namespace daub::bench
