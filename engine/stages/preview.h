#pragma once

#include "engine/stages/pipeline.h"

namespace daub {

/// Solves a thumbnail, to show while a slow back end makes the evidence for the real result.
class Preview {
public:
    explicit Preview(Backend& backend) : mPipeline(backend, Pipeline::Purpose::Preview) {}

    void setInputs(Inputs rough) {
        constexpr double mostMegapixels = 0.016;
        const Size image = rough.image->size();
        FeatureSettings& features = rough.parameters.features;
        mWorkingArea = image.coarsened(workingCell(image, features.detail)).area();
        features.detail = std::min(mostMegapixels, static_cast<double>(mWorkingArea) / 1e6);
        features.filters = {};
        rough.parameters.density.exact = false;
        rough.parameters.solver = {};
        rough.parameters.encoders = Encoders::None;
        rough.embeddings.reset();
        mPipeline.setInputs(rough);
        mIsHeldBack = false;
    }

    /// Until the next inputs, as something better is on the screen.
    void holdBack() { mIsHeldBack = true; }

    /// The one to do the next piece of work.
    Pipeline& nextToRun(Pipeline& real) {
        // Up to these many working pixels, two cores give a first result without a noticeable wait.
        const Parameters& parameters = real.inputs().parameters;
        const bool awaitsNetwork =
            (parameters.usesContext() || parameters.features.classifier) && !real.cues.isDone();
        const bool isSlow = mWorkingArea > (awaitsNetwork ? 30'000 : 600'000);
        return isSlow && isBusy(real.phase()) && standsInFor(real) && isBusy(mPipeline.phase()) ? mPipeline
                                                                                                : real;
    }

    Pipeline& bestSoFar(Pipeline& real) {
        return mPipeline.phase() == Phase::Settled && standsInFor(real) ? mPipeline : real;
    }

private:
    bool standsInFor(const Pipeline& real) const { return !mIsHeldBack && real.phase() <= Phase::Density; }

    Pipeline mPipeline;
    std::size_t mWorkingArea = 0;
    bool mIsHeldBack = false;
};

} // namespace daub
