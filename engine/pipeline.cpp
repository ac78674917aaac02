#include "engine/pipeline.h"

#include "engine/error.h"
#include "engine/memory_estimate.h"
#include "engine/wording.h"

#include <cmath>

namespace daub {
namespace {

/// Context has already done most of the smoothing, so its scores count for this much more than densities.
constexpr double contextTrust = 30;

} // namespace

Pipeline::Stages::Stages(Backend& backend, FeatureSource& source, const FeatureSettings& settings, Size image,
                         Purpose purpose)
    : cell(workingCell(image, settings.detail)), features(source.features(settings, cell)),
      strokes(backend, image, cell), densities(backend, features, strokes), solver(backend),
      refiner(backend, source, settings.colourSpace, purpose == Purpose::Result ? cell : 1),
      weight(backend, features.planes.size()), labels(backend, features.planes.size()) {}

Pipeline::Pipeline(Backend& backend, const Image& image, Purpose purpose)
    : mBackend(backend), mImage(image), mPurpose(purpose), mScribbles(image.size()) {}

void Pipeline::setScribbles(const Scribbles& scribbles) {
    if (scribbles.changesSince(mScribbles).empty()) {
        return;
    }
    mScribbles = scribbles;
    relabel();
}

void Pipeline::setAppearance(const std::shared_ptr<const Appearance>& appearance) {
    if (appearance != mAppearance) {
        mAppearance = appearance;
        relabel();
    }
}

void Pipeline::relabel() {
    mLabelCount = static_cast<int>(withLabelsOf(mAppearance.get(), mScribbles.labels()).size());
    goBackTo(Step::Strokes);
    restart();
}

void Pipeline::setParameters(const Parameters& parameters) {
    if (parameters == mParameters) {
        return;
    }
    if (parameters.features != mParameters.features) {
        goBackTo(Step::Features);
    } else if (parameters.density != mParameters.density || parameters.perLabel != mParameters.perLabel ||
               parameters.scaleWithSize != mParameters.scaleWithSize ||
               parameters.usesContext() != mParameters.usesContext()) {
        // That step checks the memory, and keeps whichever densities still hold.
        goBackTo(Step::Strokes);
    } else if (parameters.energy != mParameters.energy) {
        goBackTo(Step::Cost);
    }
    mParameters = parameters;
    restart();
}

void Pipeline::restart() {
    goBackTo(Step::StartSolver);
    mExtraIterations.reset();
    mConverge = false;
}

void Pipeline::extend(int iterations) {
    goBackTo(Step::Iterate);
    mExtraIterations = iterations;
}

void Pipeline::converge() {
    goBackTo(Step::Iterate);
    mConverge = true;
}

Phase Pipeline::phase() const {
    if (mNext == Step::Features) {
        return Phase::Features;
    }
    if (mLabelCount == 0) {
        return mStages->refiner.prepared() ? Phase::Waiting : Phase::Features;
    }
    if (mNext <= Step::Cost) {
        return Phase::Density;
    }
    if (mNext <= Step::Iterate) {
        return Phase::Solving;
    }
    return mNext == Step::Refine ? Phase::Refining : Phase::Settled;
}

Progress Pipeline::progress() const {
    Progress progress = hasResult() ? mStages->solver.progress() : Progress{};
    progress.phase = phase();
    return progress;
}

std::string Pipeline::whyNoContext() const {
    if (!mParameters.context) {
        return {};
    }
    if (mAppearance) {
        return "the labels were learnt from other images";
    }
    if (!mParameters.usesContext()) {
        return mParameters.density.alpha == 0   ? "position is ignored"
               : mParameters.density.sigma == 0 ? "colour is ignored"
                                                : "edges are ignored";
    }
    return mNext == Step::Features ? std::string()
                                   : Context::objectionTo(mStages->features, mParameters.density);
}

void Pipeline::advance(int iterationLimit) {
    if (mLabelCount == 0 && mNext != Step::Features) {
        if (!mStages->refiner.prepared()) {
            mStages->refiner.prepareNext();
        }
        return;
    }
    switch (mNext) {
    case Step::Features:
        mStages.reset();
        mBytesGranted = 0;
        requireMemory();
        if (!mSource) {
            mSource.emplace(mBackend, mImage);
        }
        mStages.emplace(mBackend, *mSource, mParameters.features, mImage.size(), mPurpose);
        mWeightEta.reset();
        mNext = Step::Strokes;
        break;
    case Step::Strokes:
        takeUpStrokes();
        break;
    case Step::Densities:
        mStages->densities.computeNext();
        mNext = mStages->densities.complete() ? Step::StartContext : Step::Densities;
        break;
    case Step::StartContext:
        startContext();
        break;
    case Step::Context:
        mStages->context->advance();
        mNext = mStages->context->done() ? Step::Cost : Step::Context;
        break;
    case Step::Cost:
        computeCost();
        mNext = Step::StartSolver;
        break;
    case Step::StartSolver:
        mStages->solver.start(mStages->cost.view(), mStages->weight.view(), mParameters.solver);
        mNext = Step::Iterate;
        break;
    case Step::Iterate:
        iterate(iterationLimit);
        break;
    case Step::Refine:
        mStages->refiner.advance();
        mNext = mStages->refiner.done() ? Step::Done : Step::Refine;
        break;
    case Step::Done:
        break;
    }
}

void Pipeline::requireMemory() {
    const std::size_t needed =
        estimateMemory(mBackend, mImage.size(), mImage.channels(), mParameters, mLabelCount);
    if (needed <= mBytesGranted) {
        return;
    }
    const std::size_t available = mBytesGranted + mBackend.availableBytes();
    if (needed > available) {
        throw BackendError("a " + describe(mImage.size()) + " image with " + counted(mLabelCount, "label") +
                           " needs " + inGigabytes(needed) + " of " + backendName(mBackend.kind()) +
                           " memory, and " + inGigabytes(available) +
                           " are free (a lower detail needs less)");
    }
    mBytesGranted = needed;
}

double Pipeline::lengthScale() const {
    const auto area = static_cast<double>(mStages->labels.size().area());
    return mParameters.scaleWithSize ? std::sqrt(area / referenceSize.area()) : 1;
}

void Pipeline::takeUpStrokes() {
    requireMemory();
    mStages->densities.invalidate(mStages->strokes.update(mScribbles), mParameters, lengthScale(),
                                  mAppearance);
    mNext = mStages->densities.complete() ? Step::StartContext : Step::Densities;
}

void Pipeline::startContext() {
    Stages& stages = *mStages;
    if (!mParameters.usesContext() || stages.densities.labels().size() < 2 || !whyNoContext().empty()) {
        stages.context.reset();
        mNext = Step::Cost;
        return;
    }
    if (!stages.context) {
        const int cell = Context::fineCellFor(stages.labels.size()) * (mPurpose == Purpose::Preview ? 2 : 1);
        stages.context.emplace(mBackend, stages.features, stages.strokes, stages.densities, cell);
    }
    stages.context->start(mParameters.density);
    mNext = Step::Context;
}

ConstFloatPlanes Pipeline::scores() const {
    return mStages->context ? mStages->context->scores() : mStages->densities.logDensities();
}

float Pipeline::smoothness() const {
    return static_cast<float>(mParameters.energy.lambda * lengthScale() /
                              (mStages->context ? contextTrust : 1));
}

void Pipeline::computeWeight() {
    const double eta = mParameters.energy.eta;
    if (mWeightEta != eta) {
        const Edges& edges = mStages->features.edges;
        mBackend.run(EdgeWeightJob{edges.gradient.view(), edges.sharpness(eta), mStages->weight.view()},
                     mStages->weight.size());
        mWeightEta = eta;
    }
}

void Pipeline::computeCost() {
    computeWeight();
    mStages->cost.reshape(mBackend, scores().size, scores().count);
    mBackend.cost(scores(), mStages->strokes.workingOnDevice(), mStages->densities.planeLabels(),
                  smoothness(), mStages->cost.view());
}

void Pipeline::iterate(int iterationLimit) {
    Solver& solver = mStages->solver;
    if (mExtraIterations) {
        solver.extend(*std::exchange(mExtraIterations, std::nullopt));
    }
    if (std::exchange(mConverge, false)) {
        solver.converge();
    }
    if (!solver.done()) {
        solver.advance(iterationLimit);
    }
    if (solver.done()) {
        mStages->refiner.start(labels(), mStages->strokes.fullOnDevice(), mParameters.energy.eta);
        mNext = mStages->refiner.done() ? Step::Done : Step::Refine;
    }
}

ConstLabelPlane Pipeline::labels() {
    if (mNext == Step::Done) {
        return mStages->refiner.labels();
    }
    if (mNext == Step::Iterate) {
        const Solver& solver = mStages->solver;
        mBackend.run(PickLabelsJob{solver.solution(), solver.progress().level,
                                   mStages->densities.planeLabels(), mStages->labels.view()},
                     mStages->labels.size());
    }
    return mStages->labels.view();
}

} // namespace daub
