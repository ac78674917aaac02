// The last cue, which weighs all the others.
#include "engine/cues/fusion/fusion_inputs.h"
#include "engine/cues/fusion/fusion_network.h"

namespace daub {
namespace {

class Fusion : public Cue {
public:
    explicit Fusion(const CueScene& scene) : mScene(scene), mNetwork(scene.backend) {}

    void update(const Inputs& inputs, const Evidence& earlier) override {
        mIsFromModel = inputs.trained != nullptr;
        mLabels = earlier.logOdds.count;
        // The solver's smoothing grows with the grid, but a finer grid is there to keep small things.
        mTrust = trust * lengthScale(inputs.parameters, earlier.logOdds.size);
        mStep = 0;
    }

    /// Each label's opinions are gathered twice, which is quicker than keeping them.
    void advance() override {
        Backend& backend = mScene.backend;
        const Size size = mScene.features.planes.size();
        if (mStep == 0) {
            mInputs = std::make_unique<FusionInputs>(mScene, mIsFromModel);
            mStack.reshape(backend, size, 2 * OpinionsJob::count);
            mHalf.reshape(backend, size.coarsened(2), OpinionsJob::count * mLabels);
            mLogOdds.reshape(backend, size, mLabels);
        }
        if (mStep < mLabels) {
            mInputs->writeHalvedOpinions(mStep, halfOf(mStep));
        } else if (mStep == mLabels) {
            DeviceRaster<float> circumstances(backend, size.coarsened(CircumstancesJob::cell),
                                              CircumstancesJob::count * mLabels);
            mInputs->writeCircumstances({circumstances.view(), mLabels});
            mHalf = mNetwork.survey(std::exchange(mHalf, {}), circumstances.view(), mLabels);
        } else {
            const int label = mStep - mLabels - 1;
            mInputs->writeOpinions(label, mStack.view());
            mNetwork.finish(halfOf(label), mStack.view(), mLogOdds.view().slice(label));
        }
        ++mStep;
        if (done()) {
            mInputs.reset();
        }
    }

    bool done() const override { return mStep > 2 * mLabels; }
    Evidence evidence() const override { return {mLogOdds.view(), mTrust}; }

private:
    /// The network has done most of the smoothing, and leaves it to the solver to follow sharp edges.
    static constexpr double trust = 60;

    FloatPlanes halfOf(int label) {
        FloatPlanes planes = mHalf.view().slice(label, mHalf.count() / mLabels);
        planes.planeStride *= mLabels;
        return planes;
    }

    CueScene mScene;
    FusionNetwork mNetwork;
    bool mIsFromModel = false;
    int mLabels = 0;
    double mTrust = 1;
    int mStep = 0;
    std::unique_ptr<FusionInputs> mInputs;
    DeviceRaster<float> mStack;
    DeviceRaster<float> mHalf;
    DeviceRaster<float> mLogOdds;
};

} // namespace

CueKind fusionCue() {
    return {
        .name = CueName::Fusion,
        .follows = {CueName::Context, CueName::RegionMasks, CueName::Discriminants, CueName::Dinov2,
                    CueName::Sam, CueName::Classifier},
        .reads = {},
        .prepare = makeCue<Fusion>,
        .floatsNeeded = [](const Parameters& parameters, Size working, int, int, int labels) -> std::size_t {
            const auto plane = [&](int cell) { return paddedArea(working.coarsened(cell)); };
            constexpr int rankings = 10;
            constexpr std::size_t weights = 1 << 18;
            return !parameters.features.classifier
                       ? 0
                       : plane(1) * (2 * OpinionsJob::count + rankings + labels) +
                             plane(2) * 2 * FusionNetwork::halfWidth * labels +
                             plane(4) * FusionNetwork::width * (5 * labels + 1) + weights;
        },
        .applies = weighsCues};
}

} // namespace daub
