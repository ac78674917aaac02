// The whole pipeline, as the window and the command line drive it.
#include "engine/stages/segmenter.h"
#include "tests/bench/benchmarks.h"

#include "engine/workspace/encoding.h"
#include "engine/workspace/installed_encoders.h"
#include <cmath>
#include <utility>

namespace daub::bench {
namespace {

Parameters benchParameters() {
    const char* key = std::getenv("DAUB_PRESET");
    const auto named = std::ranges::find(presets(), key != nullptr ? key : "auto", &Preset::key);
    if (named == presets().end()) {
        throw Error("DAUB_PRESET names no preset");
    }
    return startingParameters(*named);
}

/// A settled image, and the edits to make to it.
struct Session {
    Session(const Subject& subject, Inputs given, Segmenter::Previews previews)
        : corrections(given.strokes), segmenter({subject.backend, nullptr, {}}, previews),
          inputs(std::move(given)) {
        request.delivery = subject.backend->readsHostMemory() ? Delivery::Host : Delivery::Device;
        open();
    }

    void open() {
        segmenter.setInputs({});
        segmenter.setInputs(inputs);
        segmenter.settle();
    }

    Corrections corrections;
    Segmenter segmenter;
    Inputs inputs;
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
    session.inputs.strokes = session.corrections.next();
    session.segmenter.setInputs(session.inputs);
    session.segmenter.settle();
    session.segmenter.frame(session.request);
}

void strokeToFirstResult(Session& session) {
    session.inputs.strokes = session.corrections.next();
    session.segmenter.setInputs(session.inputs);
    while (!session.segmenter.hasResult()) {
        session.segmenter.advance();
    }
    session.segmenter.frame(session.request);
}

void imageToLabels(Session& session) {
    session.open();
    session.segmenter.labels();
}

} // namespace

Inputs encodedInputs(const Subject& subject, const Workload& workload) {
    Inputs inputs{workload.image, workload.scribbles, benchParameters()};
    inputs.embeddings = embeddingsFor({subject.backend, nullptr, {}}, inputs);
    return inputs;
}

void addPipelineBenchmarks(const Subject& subject) {
    addMedian(subject.name("encode", smallPhoto, 4), 5, [=](benchmark::State& /*state*/) {
        return [subject, picture = encoderPicture(*subject.photo.scaled(smallPhoto, 4).image, {1, 1})] {
            ImageEncoder(*subject.backend, encoderWeights(benchParameters().encodersInUse()))
                .encode(picture, {1, 1});
        };
    });
    const auto addFor = [&](const std::string& name, int runs, void (*action)(Session&),
                            const std::function<Inputs()>& inputs) {
        addMedian(name, runs, [=](benchmark::State& state) {
            const auto session = std::make_shared<Session>(
                subject, inputs(),
                action == strokeToFirstResult ? Segmenter::Previews::On : Segmenter::Previews::Off);
            const Progress progress = session->segmenter.progress();
            state.counters["iterations"] = progress.iterations;
            state.counters["work"] = static_cast<double>(session->segmenter.probe({}).value().labels.size()) *
                                     fullSizeIterations(progress);
            return [=] { action(*session); };
        });
    };
    const auto add = [&](const std::string& what, Size size, int labels, int runs, void (*action)(Session&)) {
        addFor(subject.name(what, size, labels), runs, action,
               [=] { return encodedInputs(subject, subject.photo.scaled(size, labels)); });
    };
    addFor(subject.name("micrograph_to_settled", ultraHd, 2), 5, strokeToSettled, [] {
        const auto [image, strokes] = micrograph(ultraHd);
        Inputs inputs{image, strokes, benchParameters()};
        inputs.parameters.features.detail = 0;
        inputs.parameters.encoders = Encoders::None;
        return inputs;
    });
    constexpr Size megapixel{1000, 1000};
    addFor(subject.name("dabs_to_labels", megapixel, 255), 1, imageToLabels,
           [=] { return encodedInputs(subject, withDabs(subject.photo.scaled(megapixel, 4), 255)); });
    for (const Size size : {smallPhoto, fullHd, ultraHd, cameraPhoto}) {
        add("stroke_to_settled", size, 4, 21, strokeToSettled);
        add("stroke_to_first_result", size, 4, 21, strokeToFirstResult);
    }
    constexpr Size tenthOfCamera{1897, 1265};
    for (const Size size : {smallPhoto, tenthOfCamera, cameraPhoto}) {
        for (const int labels : {4, 40}) {
            add("image_to_labels", size, labels, 3, imageToLabels);
        }
    }
}

} // namespace daub::bench
