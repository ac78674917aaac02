#include "engine/stages/segmenter.h"

#include "engine/base/error.h"
#include "engine/cues/context/context.h"
#include "engine/filters/filter_features.h"
#include "engine/stages/preview.h"
#include "engine/stages/readout.h"

namespace daub {

Segmenter::Segmenter(BackendChoice backends, Previews previews)
    : mBackends(std::move(backends)), mPreviews(previews), mBackend(mBackends.preferred) {}

Segmenter::~Segmenter() = default;

void Segmenter::openPipeline(std::shared_ptr<Backend> backend) {
    mPipeline.reset();
    mPreview.reset();
    mDetail.reset();
    mBackend = std::move(backend);
    if (mInputs.image) {
        mDetail.emplace(*mInputs.image);
        mPipeline = std::make_unique<Pipeline>(*mBackend, Pipeline::Purpose::Result);
        passOnInputs();
    }
}

void Segmenter::passOnInputs() {
    const auto& [image, strokes, parameters, trained, embeddings] = mInputs;
    const Parameters effective = effectiveParameters(mInputs, *mDetail);
    const Inputs& before = mPipeline->inputs();
    const bool onlyEncodersJoin = mPipeline->hasResult() && embeddings != before.embeddings &&
                                  strokes == before.strokes && effective == before.parameters;
    mPipeline->setInputs({mFormed, strokes, effective, trained, embeddings});
    // A trained model holds only for the grid that it was learnt on.
    if (mPreviews == Previews::Off || trained || mBackend->kind() != BackendKind::Cpu) {
        mPreview.reset();
        return;
    }
    if (!mPreview) {
        mPreview = std::make_unique<Preview>(*mBackend);
    }
    mPreview->setInputs(mPipeline->inputs());
    if (onlyEncodersJoin) {
        mPreview->holdBack();
    }
}

Pipeline& Segmenter::bestSoFar() const {
    return mPreview ? mPreview->bestSoFar(*mPipeline) : *mPipeline;
}

/// The inputs live on the host, so after a failure the job simply starts again.
template <typename Action>
auto Segmenter::withFallback(Action action) {
    for (;;) {
        try {
            return action();
        } catch (const Error& error) {
            if (!error.fromBackend()) {
                throw;
            }
            if (!mBackends.fallback || mBackend == mBackends.fallback) {
                openPipeline(mBackend);
                throw;
            }
            mNotice = mBackends.fallbackNotice(error);
            openPipeline(mBackends.fallback);
        }
    }
}

void Segmenter::setInputs(Inputs edited) {
    const auto& [image, strokes, parameters, trained, embeddings] = edited;
    validate(parameters);
    if (image && strokes.size() != image->size()) {
        throw Error("the strokes are " + describe(strokes.size()) + " but the image is " +
                    describe(image->size()));
    }
    if (trained && trained->lessons.empty() == parameters.features.classifier) {
        throw Error("the model was learnt with another setting of the classifier");
    }
    edited.parameters.features.filters = inUse(parameters.features.filters);
    const bool isNewImage = image != mInputs.image;
    std::shared_ptr<const Image> formed = mFormed;
    if (isNewImage || trained != mInputs.trained) {
        formed = image && trained ? std::make_shared<const Image>(imageFor(*trained, *image)) : image;
    }
    // Other features may need less memory.
    const bool worthRetrying =
        mBackend != mBackends.preferred && parameters.features != mInputs.parameters.features;
    mInputs = std::move(edited);
    if (isNewImage || worthRetrying) {
        mNotice.clear();
        mFormed = formed;
        openPipeline(mBackends.preferred);
    } else if (formed && formed->form() != mFormed->form()) {
        mFormed = formed;
        openPipeline(mBackend);
    } else if (formed) {
        passOnInputs();
    }
}

void Segmenter::advance(int iterationLimit) {
    if (mPipeline && iterationLimit > 0) {
        withFallback(
            [&] { (mPreview ? mPreview->nextToRun(*mPipeline) : *mPipeline).advance(iterationLimit); });
    }
}

void Segmenter::settle() {
    while (isBusy(phase())) {
        withFallback([&] { mPipeline->advance(std::numeric_limits<int>::max()); });
    }
}

void Segmenter::restart() {
    if (mPipeline) {
        mPipeline->restart();
    }
}

void Segmenter::extend(int iterations) {
    if (mPipeline) {
        mPipeline->graph.rewind(mPipeline->solving, Stage::State::Running);
        mPipeline->solving.requests.extraIterations = iterations;
    }
}

void Segmenter::converge() {
    if (mPipeline) {
        mPipeline->graph.rewind(mPipeline->solving, Stage::State::Running);
        mPipeline->solving.requests.converge = true;
    }
}

Phase Segmenter::phase() const {
    return mPipeline ? mPipeline->phase() : Phase::Waiting;
}

Progress Segmenter::progress() const {
    return mPipeline ? mPipeline->progress() : Progress{};
}

bool Segmenter::hasResult() const {
    return mPipeline && bestSoFar().hasResult();
}

Frame Segmenter::frame(const FrameRequest& request) {
    Frame frame = mPipeline ? withFallback([&] { return frameOf(bestSoFar(), request); }) : Frame{};
    frame.device = mBackend;
    return frame;
}

std::optional<Probe> Segmenter::probe(Point pixel) {
    return withFallback([&]() -> std::optional<Probe> {
        if (!hasResult() || !mInputs.image->size().contains(pixel)) {
            return std::nullopt;
        }
        return probeAt(bestSoFar(), pixel);
    });
}

void Segmenter::requireLabels() const {
    if (!mPipeline || mInputs.labels().empty()) {
        throw Error("nothing is painted");
    }
}

SoftLabels Segmenter::softLabels(SoftKind kind) {
    requireLabels();
    return withFallback([&] {
        settle();
        return softLabelsOf(*mPipeline, kind);
    });
}

std::vector<Doubt> Segmenter::doubts(int most) {
    requireLabels();
    return withFallback([&] {
        settle();
        return findDoubts(uncertaintyOf(*mPipeline), most);
    });
}

LabelMap Segmenter::labels() {
    requireLabels();
    return withFallback([&] {
        settle();
        return download(*mBackend, mPipeline->refinement.labels());
    });
}

ConstLabelPlane Segmenter::labelsOnDevice() {
    requireLabels();
    settle();
    return mPipeline->refinement.labels();
}

std::string Segmenter::whyNoContext() const {
    return mPipeline
               ? daub::whyNoContext(mInputs, mPipeline->grid.isDone() ? &mPipeline->grid.features : nullptr)
               : std::string();
}

std::optional<double> Segmenter::strangeness() const {
    return mPipeline && mPipeline->grid.isDone() ? mPipeline->grid.adaptation.strangeness : std::nullopt;
}

std::shared_ptr<Device> Segmenter::device() const {
    return mBackend;
}

} // namespace daub
