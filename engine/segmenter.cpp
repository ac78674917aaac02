#include "engine/segmenter.h"

#include "engine/error.h"
#include "engine/filters/filter_features.h"
#include "engine/pipeline.h"

namespace daub {
namespace {

/// Up to this many working pixels, two cores give a first result without a noticeable wait.
constexpr std::size_t mostPixelsWithoutPreview = 600'000;
constexpr std::size_t mostPixelsWithContextAndNoPreview = 30'000;
constexpr double previewMegapixels = 0.06;

} // namespace

Segmenter::Segmenter(BackendChoice backends, Previews previews)
    : mBackends(std::move(backends)), mPreviews(previews), mBackend(mBackends.preferred) {}

Segmenter::~Segmenter() = default;

void Segmenter::openPipeline(std::shared_ptr<Backend> backend) {
    mPipeline.reset();
    mPreview.reset();
    mBackend = std::move(backend);
    mFormed.reset();
    if (mImage) {
        mFormed = mAppearance ? mImage->inForm(mAppearance->form) : *mImage;
        mPipeline = std::make_unique<Pipeline>(*mBackend, *mFormed);
    }
    passOnInputs();
}

std::size_t Segmenter::workingArea() const {
    return mImage->size().coarsened(workingCell(mImage->size(), mParameters.features.detail)).area();
}

void Segmenter::passOnInputs() {
    if (!mPipeline) {
        return;
    }
    mPipeline->setParameters(mAppearance ? parametersFor(*mAppearance, mParameters) : mParameters);
    mPipeline->setAppearance(mAppearance);
    mPipeline->setScribbles(mScribbles);

    // An appearance holds only for the grid that it was learnt on.
    if (mPreviews == Previews::Off || mAppearance || mBackend->kind() != BackendKind::Cpu) {
        mPreview.reset();
        return;
    }
    if (!mPreview) {
        mPreview = std::make_unique<Pipeline>(*mBackend, *mFormed, Pipeline::Purpose::Preview);
    }
    Parameters rough = mParameters;
    rough.features.detail = std::min(previewMegapixels, static_cast<double>(workingArea()) / 1e6);
    rough.features.filters = {};
    rough.density.exact = false;
    rough.solver = {};
    mPreview->setParameters(rough);
    mPreview->setScribbles(mScribbles);
}

bool Segmenter::isFarFromResult() const {
    if (phase() != Phase::Features && phase() != Phase::Density) {
        return false;
    }
    const bool awaitsContext = mParameters.usesContext() && mPipeline->lacksScores();
    return workingArea() > (awaitsContext ? mostPixelsWithContextAndNoPreview : mostPixelsWithoutPreview);
}

Pipeline& Segmenter::nextToRun() {
    return mPreview && isFarFromResult() && isBusy(mPreview->phase()) ? *mPreview : *mPipeline;
}

Pipeline& Segmenter::bestSoFar() const {
    const bool previewing =
        mPreview && mPreview->phase() == Phase::Settled && mPipeline->phase() <= Phase::Density;
    return previewing ? *mPreview : *mPipeline;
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
            mNotice = mBackends.fallbackNotice(error);
            openPipeline(mBackends.fallback);
        }
    }
}

void Segmenter::setImage(std::shared_ptr<const Image> image) {
    if (image == mImage) {
        return;
    }
    mImage = std::move(image);
    mAppearance.reset();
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
    passOnInputs();
}

void Segmenter::setParameters(Parameters parameters) {
    validate(parameters);
    parameters.features.filters = inUse(parameters.features.filters);
    // Other features may need less memory.
    const bool worthRetrying = mBackend != mBackends.preferred && parameters.features != mParameters.features;
    mParameters = std::move(parameters);
    if (worthRetrying) {
        mNotice.clear();
        openPipeline(mBackends.preferred);
    } else {
        passOnInputs();
    }
}

void Segmenter::setAppearance(std::shared_ptr<const Appearance> appearance) {
    if (appearance == mAppearance || !mImage) {
        return;
    }
    const bool sameForm = (appearance ? mImage->inForm(appearance->form) : *mImage).form() == mFormed->form();
    mAppearance = std::move(appearance);
    if (sameForm) {
        passOnInputs();
    } else {
        openPipeline(mBackend);
    }
}

void Segmenter::advance(int iterationLimit) {
    if (mPipeline && iterationLimit > 0) {
        withFallback([&] { nextToRun().advance(iterationLimit); });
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
        mPipeline->extend(iterations);
    }
}

void Segmenter::converge() {
    if (mPipeline) {
        mPipeline->converge();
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
    Frame frame = mPipeline ? withFallback([&] { return bestSoFar().frame(request); }) : Frame{};
    frame.device = mBackend;
    return frame;
}

std::optional<Probe> Segmenter::probe(Point pixel) {
    return withFallback([&]() -> std::optional<Probe> {
        if (!hasResult() || !mImage->size().contains(pixel)) {
            return std::nullopt;
        }
        return bestSoFar().probe(pixel);
    });
}

void Segmenter::requireLabels() const {
    if (withLabelsOf(mAppearance.get(), mScribbles.labels()).empty()) {
        throw Error("nothing is painted");
    }
}

SoftLabels Segmenter::softLabels(SoftKind kind) {
    requireLabels();
    return withFallback([&] {
        settle();
        return mPipeline->softLabels(kind);
    });
}

std::vector<Doubt> Segmenter::doubts(int most) {
    requireLabels();
    return withFallback([&] {
        settle();
        return findDoubts(mPipeline->uncertainty(), most);
    });
}

LabelMap Segmenter::labels() {
    requireLabels();
    return withFallback([&] {
        settle();
        return download(*mBackend, mPipeline->labels());
    });
}

std::string Segmenter::whyNoContext() const {
    return mPipeline ? mPipeline->whyNoContext() : std::string();
}

std::shared_ptr<Device> Segmenter::device() const {
    return mBackend;
}

} // namespace daub
