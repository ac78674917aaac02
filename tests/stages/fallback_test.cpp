#include "engine/base/error.h"
#include "engine/cpu/cpu_backend.h"
#include "engine/stages/memory_estimate.h"
#include "tests/support/metered_backend.h"
#include "tests/support/scenes.h"

#include <gmock/gmock.h>

namespace daub::test {
namespace {

class FallbackTest : public testing::Test {
protected:
    const std::shared_ptr<Meter> meter = std::make_shared<Meter>();
    const std::shared_ptr<Backend> gpu = makeMeteredBackend(makeCpuBackend(), meter);
    const std::shared_ptr<Backend> cpu = makeCpuBackend();
    Scene scene = discScene();
};

TEST_F(FallbackTest, AFaultInMidSolveMovesTheJobWithEveryStroke) {
    meter->passesUntilFault = 2;
    Segmenter segmenter({gpu, cpu, {}});
    load(segmenter, scene);
    EXPECT_EQ(segmenter.labels(), segment({cpu, nullptr, {}}, scene));
    EXPECT_EQ(segmenter.device(), cpu);
    EXPECT_EQ(segmenter.notice(), "Using the CPU: an illegal memory access");
    EXPECT_EQ(meter->used, 0U);
}

TEST_F(FallbackTest, AFaultAtAnyStageMovesTheJob) {
    const LabelMap expected = segment({cpu, nullptr, {}}, scene);
    int faultCount = 0;
    for (int call = 0;; call += 1 + call / 6, ++faultCount) {
        meter->faulted = false;
        meter->callsUntilFault = call;
        Segmenter segmenter({gpu, cpu, {}});
        load(segmenter, scene);
        ASSERT_EQ(segmenter.labels(), expected) << "call " << call;
        if (!meter->faulted) {
            break;
        }
        EXPECT_EQ(segmenter.device(), cpu);
        EXPECT_EQ(meter->used, 0U);
    }
    EXPECT_GT(faultCount, 20);
}

TEST_F(FallbackTest, LanesGiveTheSameLabelsAndAFaultInAnyMovesTheJob) {
    const LabelMap expected = segment({cpu, nullptr, {}}, scene, builtInParameters());
    int call = 100;
    for (bool faulted = true; faulted; call += 23) {
        meter->faulted = false;
        meter->callsUntilFault = call;
        Segmenter segmenter({gpu, cpu, {}});
        load(segmenter, scene, builtInParameters());
        ASSERT_EQ(segmenter.labels(), expected) << "call " << call;
        faulted = meter->faulted;
        EXPECT_EQ(segmenter.device(), faulted ? cpu : gpu);
        EXPECT_EQ(meter->used == 0, faulted);
    }
    EXPECT_GT(call, 300);
}

TEST_F(FallbackTest, AJobTooLargeMovesBeforeAllocatingAndTheNextReturns) {
    meter->capacity = 10'000'000;
    Segmenter segmenter({gpu, cpu, {}});
    load(segmenter, discScene({500, 400}));
    segmenter.settle();
    EXPECT_THAT(segmenter.notice(), testing::HasSubstr("0.01 GB are free"));
    EXPECT_EQ(meter->peak, 0U);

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
    meter->capacity = estimateMemory(*gpu, {600, 500}, 3, parameters, 3) * 11 / 10;
    Segmenter segmenter({gpu, cpu, {}});
    EXPECT_EQ(deviceAt(segmenter, 0, 2), gpu);
    EXPECT_EQ(deviceAt(segmenter, 0.01, 2), gpu);
    EXPECT_EQ(deviceAt(segmenter, 0, 5), cpu);
    EXPECT_EQ(deviceAt(segmenter, 0.01, 2), gpu);
}

TEST_F(FallbackTest, AJobThatFitsNowhereIsRefusedWithTheNumbers) {
    meter->capacity = 10'000'000;
    EXPECT_THAT(
        [&] {
            segment({gpu, nullptr, {}}, discScene({500, 400}));
        },
        testing::ThrowsMessage<Error>(
            testing::ContainsRegex("500 x 400 image with 3 labels needs 0\\.0[2-9] GB")));
}

TEST_F(FallbackTest, TheEstimateCoversWhatIsAllocated) {
    scene = discScene({1100, 700});
    for (Parameters parameters : {presetParameters("objects"), builtInParameters()}) {
        for (const double detail : {0.0, 0.25, 0.01}) {
            parameters.features.autoDetail = false;
            parameters.features.detail = detail;
            parameters.solver.maxIterations = 1;
            meter->peak = 0;
            segment({gpu, nullptr, {}}, scene, parameters);
            EXPECT_GE(estimateMemory(*gpu, {1100, 700}, 3, parameters, 3), meter->peak);
        }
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
    EXPECT_EQ(meter->densitiesComputed, 3 + 1);
}

TEST_F(FallbackTest, NorDoesTheContextRecomputeTheOthers) {
    Segmenter segmenter({gpu, nullptr, {}});
    load(segmenter, scene);
    segmenter.settle();
    scene.scribbles.paint({30, 30}, {30, 34}, 3, 7);
    load(segmenter, scene);
    EXPECT_EQ(segmenter.labels(), segment({cpu, nullptr, {}}, scene));
    EXPECT_EQ(meter->densitiesComputed, 2 * (3 + 1));
}

} // namespace
} // namespace daub::test
