#include "engine/backend.h"
#include "engine/cpu/cpu_backend.h"
#include "engine/error.h"
#include "engine/memory_estimate.h"
#include "tests/support/scenes.h"

#include <gmock/gmock.h>

#include <limits>
#include <map>

namespace daub::test {
namespace {

/// The CPU posing as a GPU whose memory is metered and whose solver can be made to fail.
class MeteredBackend final : public Backend {
public:
    std::size_t capacity = std::numeric_limits<std::size_t>::max() / 2;
    std::size_t used = 0;
    std::size_t peak = 0;
    int passesUntilFault = -1;

    BackendKind kind() const override { return BackendKind::Cuda; }
    std::string deviceName() const override { return "metered"; }
    bool readsHostMemory() const override { return false; }
    std::size_t availableBytes() const override { return capacity - used; }
    void* allocate(std::size_t bytes) override {
        void* memory = mCpu->allocate(bytes);
        used += mSizes[memory] = bytes;
        peak = std::max(peak, used);
        return memory;
    }
    void release(void* memory) noexcept override {
        used -= mSizes[memory];
        mCpu->release(memory);
    }
    void iterate(const Problem& problem, float tau, int iterations, ConstState from, State to) override {
        if (passesUntilFault-- == 0) {
            throw BackendError("an illegal address");
        }
        mCpu->iterate(problem, tau, iterations, from, to);
    }

    void copyBytes(Planes<const std::byte> source, Planes<std::byte> target) override {
        mCpu->copyBytes(source, target);
    }
    void zeroBytes(Planes<std::byte> target) override { mCpu->zeroBytes(target); }
    void finish() override {}
    std::unique_ptr<TextureBridge> connectDisplay() override { return mCpu->connectDisplay(); }
    void run(const Job& job, Size extent, int planes) override { mCpu->run(job, extent, planes); }
    void convertToLab(ConstFloatPlanes srgb, FloatPlanes colour) override {
        mCpu->convertToLab(srgb, colour);
    }
    void logEnergy(ConstFloatPlanes bands, FloatPlanes target) override { mCpu->logEnergy(bands, target); }
    double gradientMagnitude(ConstFloatPlanes colour, FloatPlanes target) override {
        return mCpu->gradientMagnitude(colour, target);
    }
    void distanceToStrokes(ConstLabelPlane strokes, LabelId label, FloatPlanes target) override {
        mCpu->distanceToStrokes(strokes, label, target);
    }
    void logDensity(ConstFloatPlanes features, ConstFloatPlanes distance, const KernelTable& table,
                    FloatPlanes target) override {
        ++densitiesComputed;
        mCpu->logDensity(features, distance, table, target);
    }
    void cost(ConstFloatPlanes logDensities, ConstLabelPlane strokes, const PlaneLabels& planes, float lambda,
              FloatPlanes target) override {
        mCpu->cost(logDensities, strokes, planes, lambda, target);
    }
    void applyLayer(const LayerInputs& source, const NetworkLayer& layer, FloatPlanes target) override {
        mCpu->applyLayer(source, layer, target);
    }
    void vote(ConstFloatPlanes points, ConstFloatPlanes voters, ConstFloatPlanes ballots,
              FloatPlanes target) override {
        mCpu->vote(points, voters, ballots, target);
    }
    int iterationsPerPass(const Problem& problem) const override { return mCpu->iterationsPerPass(problem); }
    Energies measure(const Problem& problem, ConstState state) override {
        return mCpu->measure(problem, state);
    }
    LabelAreas countLabels(ConstLabelPlane labels) override { return mCpu->countLabels(labels); }

    std::shared_ptr<Backend> sibling() const override { return std::make_shared<MeteredBackend>(); }
    void convolve(ConstFloatPlanes source, const Separable<float>& filter, FloatPlanes target) override {
        mCpu->convolve(source, filter, target);
    }
    void ridgeDerivatives(ConstFloatPlanes grey, const DerivativeTaps& taps, FloatPlanes target) override {
        mCpu->ridgeDerivatives(grey, taps, target);
    }
    void matchFilters(ConstFloatPlanes source, const BankView& bank, Match match,
                      FloatPlanes target) override {
        mCpu->matchFilters(source, bank, match, target);
    }
    std::vector<ValueRange> ranges(ConstFloatPlanes planes) override { return mCpu->ranges(planes); }

    int densitiesComputed = 0;

private:
    std::shared_ptr<Backend> mCpu = makeCpuBackend();
    std::map<void*, std::size_t> mSizes;
};

class FallbackTest : public testing::Test {
protected:
    const std::shared_ptr<MeteredBackend> gpu = std::make_shared<MeteredBackend>();
    const std::shared_ptr<Backend> cpu = makeCpuBackend();
    Scene scene = discScene();
};

TEST_F(FallbackTest, AFaultInMidSolveMovesTheJobWithEveryStroke) {
    gpu->passesUntilFault = 2;
    Segmenter segmenter({gpu, cpu, {}});
    load(segmenter, scene);
    EXPECT_EQ(segmenter.labels(), segment({cpu, nullptr, {}}, scene));
    EXPECT_EQ(segmenter.device(), cpu);
    EXPECT_EQ(segmenter.notice(), "Using the CPU: an illegal address");
    EXPECT_EQ(gpu->used, 0U);
}

TEST_F(FallbackTest, AJobTooLargeMovesBeforeAllocatingAndTheNextReturns) {
    gpu->capacity = 10'000'000;
    Segmenter segmenter({gpu, cpu, {}});
    load(segmenter, discScene({500, 400}));
    segmenter.settle();
    EXPECT_THAT(segmenter.notice(), testing::HasSubstr("0.01 GB are free"));
    EXPECT_EQ(gpu->peak, 0U);

    load(segmenter, scene);
    segmenter.settle();
    EXPECT_EQ(segmenter.device(), gpu);
    EXPECT_EQ(segmenter.notice(), "");
}

TEST_F(FallbackTest, MemoryIsJudgedAfreshForEachDetail) {
    scene = discScene({600, 500});
    Parameters parameters;
    parameters.solver.maxIterations = 1;
    const auto deviceAt = [&](Segmenter& segmenter, double detail, int textureLevels) {
        parameters.features = {.detail = detail, .textureLevels = textureLevels};
        load(segmenter, scene, parameters);
        segmenter.settle();
        return segmenter.device();
    };
    gpu->capacity = estimateMemory(*gpu, {600, 500}, 3, parameters, 3) * 11 / 10;
    Segmenter segmenter({gpu, cpu, {}});
    EXPECT_EQ(deviceAt(segmenter, 0, 2), gpu);
    EXPECT_EQ(deviceAt(segmenter, 0.01, 2), gpu);
    EXPECT_EQ(deviceAt(segmenter, 0, 5), cpu);
    EXPECT_EQ(deviceAt(segmenter, 0.01, 2), gpu);
}

TEST_F(FallbackTest, AJobThatFitsNowhereIsRefusedWithTheNumbers) {
    gpu->capacity = 10'000'000;
    EXPECT_THAT(
        [&] {
            segment({gpu, nullptr, {}}, discScene({500, 400}));
        },
        testing::ThrowsMessage<Error>(
            testing::ContainsRegex("500 x 400 image with 3 labels needs 0\\.0[2-9] GB")));
}

TEST_F(FallbackTest, TheEstimateCoversWhatIsAllocated) {
    scene = discScene({1100, 700});
    for (const double detail : {0.0, 0.25, 0.01}) {
        Parameters parameters;
        parameters.features.detail = detail;
        parameters.solver.maxIterations = 1;
        gpu->peak = 0;
        segment({gpu, nullptr, {}}, scene, parameters);
        const std::size_t estimate = estimateMemory(*gpu, {1100, 700}, 3, parameters, 3);
        EXPECT_GE(estimate, gpu->peak);
        EXPECT_LE(estimate, 5 * gpu->peak);
    }
}

TEST_F(FallbackTest, AStrokeRecomputesOnlyItsOwnDensity) {
    Segmenter segmenter({gpu, nullptr, {}});
    Parameters parameters;
    parameters.context = false;
    load(segmenter, scene, parameters);
    segmenter.settle();
    scene.scribbles.paint({30, 30}, {30, 34}, 3, 7);
    load(segmenter, scene, parameters);
    segmenter.settle();
    EXPECT_EQ(gpu->densitiesComputed, 3 + 1);
}

} // namespace
} // namespace daub::test
