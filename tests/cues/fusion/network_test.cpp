#include "engine/compute/formulas/fusion_jobs.h"
#include "engine/compute/formulas/pyramid_jobs.h"
#include "engine/cues/fusion/fusion_network.h"
#include "tests/reference/grids.h"
#include "tests/support/backend_test.h"
#include "tests/support/stored_grid.h"

namespace daub::test {
namespace {

double fusionWave(int x, int y, int cue, int label) {
    return 0.6 * std::sin(0.03 * (cue + 2) * x + 0.11 * (label + 1) * y + cue + 2 * label);
}

using FusionNetworkTest = BackendTest;

TEST_P(FusionNetworkTest, MatchesItsTwinInPyTorch) {
    constexpr Size size{75, 43};
    constexpr int labels = 3;
    const auto ofAllLabels = [&](Size grid, int cues) {
        return toDevice(reference::tabulate(grid, cues * labels, [=](int x, int y, int plane) {
            return fusionWave(x, y, plane / labels, plane % labels);
        }));
    };
    DeviceRaster<float> half = poisoned(size.coarsened(2), OpinionsJob::count * labels);
    backend().run(HalveJob{ofAllLabels(size, OpinionsJob::count).view(), 1, half.view()}, half.size(),
                  half.count());
    FusionNetwork network(backend());
    DeviceRaster<float> surveyed = network.survey(
        std::move(half), ofAllLabels(size.coarsened(CircumstancesJob::cell), CircumstancesJob::count).view(),
        labels);

    DeviceRaster<float> logOdds = poisoned(size, labels);
    for (int label = 0; label < labels; ++label) {
        FloatPlanes own = surveyed.view().slice(label, surveyed.count() / labels);
        own.planeStride *= labels;
        DeviceRaster<float> stack =
            toDevice(reference::tabulate(size, 2 * OpinionsJob::count, [label](int x, int y, int cue) {
                return fusionWave(x, y, cue, label);
            }));
        network.finish(own, stack.view(), logOdds.view().slice(label));
    }
    // Both compute in floats, whose seven digits lose about three over 18 layers.
    EXPECT_TRUE(near(fromDevice(logOdds.view()), storedGrid("tests/cues/fusion/oracle.npy"), 1e-3, 1e-3));
}

DAUB_TEST_ON_EVERY_INSTRUCTION_SET(FusionNetworkTest);

} // namespace
} // namespace daub::test
