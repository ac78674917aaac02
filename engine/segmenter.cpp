#include "engine/segmenter.h"

#include "engine/error.h"
#include "engine/pipeline.h"

namespace daub {

Segmenter::Segmenter(BackendChoice backends)
    : mBackends(std::move(backends)), mBackend(mBackends.preferred) {}

Segmenter::~Segmenter() = default;

void Segmenter::openPipeline(std::shared_ptr<Backend> backend) {
    mPipeline.reset();
    mBackend = std::move(backend);
    if (mImage) {
        mPipeline = std::make_unique<Pipeline>(*mBackend, *mImage);
        mPipeline->setParameters(mParameters);
        mPipeline->setScribbles(mScribbles);
    }
}

/// The inputs live on the host, so after a failure the job simply starts again.
template <typename Action>
auto Segmenter::withFallback(Action action) {
    for (;;) {
        try {
            return action();
        } catch (const BackendError& error) {
            if (!mBackends.fallback || mBackend == mBackends.fallback) {
                openPipeline(mBackend);
                throw;
            }
            mNotice =
                std::string("Using the ") + backendName(mBackends.fallback->kind()) + ": " + error.what();
            openPipeline(mBackends.fallback);
        }
    }
}

void Segmenter::setImage(std::shared_ptr<const Image> image) {
    if (image == mImage) {
        return;
    }
    mPipeline.reset();
    mImage = std::move(image);
    mScribbles = mImage ? Scribbles(mImage->size()) : Scribbles();
    mNotice.clear();
    openPipeline(mBackends.preferred);
}

void Segmenter::setScribbles(const Scribbles& scribbles) {
    const Size expected = mScribbles.size();
    if (scribbles.size() != expected) {
        throw Error("the strokes are " + describe(scribbles.size()) + " but the image is " +
                    describe(expected));
    }
    mScribbles = scribbles;
    if (mPipeline) {
        mPipeline->setScribbles(scribbles);
    }
}

void Segmenter::setParameters(const Parameters& parameters) {
    validate(parameters);
    mParameters = parameters;
    if (mPipeline) {
        mPipeline->setParameters(parameters);
    }
}

void Segmenter::advance(int iterationLimit) {
    if (mPipeline && iterationLimit > 0) {
        withFallback([&] { mPipeline->advance(iterationLimit); });
    }
}

void Segmenter::settle() {
    while (mPipeline && isBusy(mPipeline->phase())) {
        advance();
    }
}

void Segmenter::restart() {
    if (mPipeline) {
        mPipeline->restart();
    }
}

void Segmenter::extend(int iterations) {
    if (mPipeline) {
        mPipeline->extend(iterations);
    }
}

void Segmenter::converge() {
    if (mPipeline) {
        mPipeline->converge();
    }
}

Progress Segmenter::progress() const {
    return mPipeline ? mPipeline->progress() : Progress{};
}

bool Segmenter::hasResult() const {
    return mPipeline && mPipeline->hasResult();
}

Frame Segmenter::frame(const FrameRequest& request) {
    Frame frame = mPipeline ? withFallback([&] { return mPipeline->frame(request); }) : Frame{};
    frame.device = mBackend;
    return frame;
}

std::optional<Probe> Segmenter::probe(Point pixel) {
    return withFallback([&]() -> std::optional<Probe> {
        if (!hasResult() || !mImage->size().contains(pixel)) {
            return std::nullopt;
        }
        return mPipeline->probe(pixel);
    });
}

LabelMap Segmenter::labels() {
    if (mScribbles.labels().empty()) {
        throw Error("nothing is painted");
    }
    return withFallback([&] {
        settle();
        return download(*mBackend, mPipeline->labels());
    });
}

std::shared_ptr<Device> Segmenter::device() const {
    return mBackend;
}

} // namespace daub
