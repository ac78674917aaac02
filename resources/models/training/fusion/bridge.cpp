// Lets the training script run the engine's own cues, so that the network learns from the very inputs it will
// get. Pictures are planes of floats: sRGB from 0 to 1 if `isColour`, and otherwise measurements.
#include "cuda/cuda_backend.h"
#include "engine/cpu/cpu_backend.h"
#include "engine/cues/fusion/fusion_inputs.h"
#include "engine/stages/pipeline.h"
#include "engine/workspace/installed_encoders.h"

#include <iostream>

namespace daub {

struct TrainingPicture {
    const float* samples;
    const LabelId* strokes;
    int width;
    int height;
    int channels;
    int isColour;

    Image image() const {
        Raster<float> copied({width, height}, channels);
        std::copy_n(samples, copied.values().size(), copied.values().begin());
        return {
            std::move(copied), isColour != 0 ? ColourModel::Srgb : ColourModel::Channels, {.fullScale = 255}};
    }

    LabelStore painted() const {
        LabelStore store({width, height});
        store.write({0, 0, width, height}, {strokes, {width, height}, 1, width, 0});
        return store;
    }
};

/// One thread's back end, with the picture that it has in hand.
class TrainingBench {
public:
    explicit TrainingBench(bool onGpu) : mBackend(onGpu ? makeCudaBackend() : makeCpuBackend()) {}

    void open(const TrainingPicture& picture, std::span<const TrainingPicture> teachers, bool encoded,
              bool context) {
        Parameters parameters = presets().front().parameters;
        parameters.features.detail = 0;
        parameters.encoders = encoded ? Encoders::All : Encoders::None;
        parameters.context = context;
        const auto embed = [&](const Image& image) {
            return std::make_shared<const Embeddings>(
                encoded ? mEncoder.encode(encoderPicture(image, {1, 1}), {1, 1}) : Embeddings{});
        };
        std::vector<TrainedModel> models;
        std::vector<const TrainedModel*> parts;
        models.reserve(teachers.size());
        for (const TrainingPicture& teacher : teachers) {
            const Image image = teacher.image();
            parts.push_back(&models.emplace_back(trainModel(*mBackend, image, teacher.painted(), parameters,
                                                            parts.empty() ? nullptr : parts.front(),
                                                            embed(image).get())));
        }
        const Image image = picture.image();
        mInputs = {std::make_shared<const Image>(image), {}, parameters, nullptr, embed(image)};
        if (!parts.empty()) {
            mInputs.trained = std::make_shared<const TrainedModel>(mergeModels(parts, parameters));
            mInputs.image = std::make_shared<const Image>(imageFor(*mInputs.trained, image));
            mInputs.parameters = parametersFor(*mInputs.trained, parameters);
        }
        mPipeline = std::make_unique<Pipeline>(*mBackend, Pipeline::Purpose::Result);
    }

    /// The targets are on the back end, without padding: [label, opinion, y, x], [circumstance, label, y, x]
    /// and the built-in network's log odds, [label, y, x].
    void read(const TrainingPicture& picture, float* opinions, float* circumstances, float* logOdds) {
        mInputs.strokes = picture.painted();
        mPipeline->setInputs(mInputs);
        while (!mPipeline->cues.isDone()) {
            mPipeline->graph.step(*mPipeline->graph.next(), 1);
        }
        FusionInputs inputs(
            {*mBackend, mPipeline->grid.features, *mPipeline->painted.strokes, mPipeline->cues.all(), false},
            mInputs.trained != nullptr);
        const Size size = mPipeline->grid.size();
        DeviceRaster<float> planes(*mBackend, size, OpinionsJob::count);
        for (int label = 0; label < inputs.labels(); ++label) {
            inputs.writeOpinions(label, planes.view());
            deliver(planes.view(), opinions + size.area() * OpinionsJob::count * label);
        }
        planes.reshape(*mBackend, size.coarsened(CircumstancesJob::cell),
                       CircumstancesJob::count * inputs.labels());
        inputs.writeCircumstances({planes.view(), inputs.labels()});
        deliver(planes.view(), circumstances);
        deliver(mPipeline->cues.evidence.logOdds, logOdds);
        mBackend->finish();
    }

private:
    void deliver(ConstFloatPlanes source, float* target) {
        copy(*mBackend, source,
             FloatPlanes{target, source.size, source.count, source.size.width,
                         static_cast<std::ptrdiff_t>(source.size.area())});
    }

    std::shared_ptr<Backend> mBackend;
    ImageEncoder mEncoder{*mBackend, encoderWeights(Encoders::All)};
    Inputs mInputs;
    std::unique_ptr<Pipeline> mPipeline;
};

namespace {

TrainingBench& benchOfThread(bool onGpu) {
    thread_local TrainingBench bench(onGpu);
    return bench;
}

template <typename Action>
bool withBench(bool onGpu, Action action) {
    try {
        action(benchOfThread(onGpu));
        return true;
    } catch (const std::exception& error) {
        std::cerr << causeOf(error) << '\n';
        return false;
    }
}

} // namespace

extern "C" bool daubOpen(bool onGpu, const TrainingPicture* pictures, int teachers, bool encoded,
                         bool context) {
    return withBench(onGpu, [&](TrainingBench& bench) {
        bench.open(*pictures, std::span(pictures + 1, teachers), encoded, context);
    });
}

extern "C" bool daubRead(bool onGpu, const TrainingPicture* picture, float* opinions, float* circumstances,
                         float* logOdds) {
    return withBench(onGpu,
                     [&](TrainingBench& bench) { bench.read(*picture, opinions, circumstances, logOdds); });
}

} // namespace daub
