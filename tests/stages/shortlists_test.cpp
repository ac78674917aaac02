#include "engine/stages/solver_state.h"
#include "tests/reference/grids.h"
#include "tests/support/backend_test.h"

namespace daub::test {
namespace {

using ShortlistsTest = BackendTest;

TEST_P(ShortlistsTest, ATileIteratesItsLabelsAsIfThereWereNoOthers) {
    const int side = backend().tiling().side;
    const Size size{2 * side + 5, side + 9};
    const DeviceRaster<float> weight = toDevice(randomGrid(size, 1, 0.1, 1, 1));
    for (const int count : {2, 3, 4, 7, 13}) {
        // The listed labels are the odd ones.
        const Grid costs = randomGrid(size, 2 * count, 0, 0.3, count);
        const auto oddOf = [](const Grid& all) {
            return reference::tabulate(all.size(), all.count() / 2,
                                       [&](int x, int y, int plane) { return all(x, y, 2 * plane + 1); });
        };
        const DeviceRaster<float> cost = toDevice(costs);
        const DeviceRaster<float> ownCost = toDevice(oddOf(costs));
        SolverState start(backend());
        backend().run(StartStateJob{cost.view(), start.reshape(size, 2 * count)}, size);
        start.iterate({cost.view(), weight.view(), Relaxation::Zach}, 2, 3);
        const Grid before = fromDevice(start.view().all);

        SolverState alone(backend());
        copy(backend(), toDevice(oddOf(before)).view(), alone.reshape(size, count).all);
        alone.iterate({ownCost.view(), weight.view(), Relaxation::Zach}, 2, 4);
        const Grid iterated = fromDevice(alone.view().all);

        std::vector<std::uint8_t> planes{99};
        for (int label = 0; label < count; ++label) {
            planes.push_back(2 * label + 1);
        }
        const std::array tiles{Shortlist{{side, 0}, 1, count}, Shortlist{{2 * side, side}, 1, count}};
        DeviceRaster<float> after = toDevice(before);
        backend().iterateTiles({cost.view(), weight.view(), Relaxation::Zach},
                               {uploadRow<Shortlist>(backend(), tiles).view().data, 2, count,
                                uploadRow<std::uint8_t>(backend(), planes).view().data},
                               2, 4, start.view(), {after.view()});
        const Grid expected = reference::tabulate(size, before.count(), [&](int x, int y, int plane) {
            return plane % 2 == 1 && x / side == y / side + 1 ? iterated(x, y, plane / 2)
                                                              : before(x, y, plane);
        });
        EXPECT_TRUE(near(fromDevice(after.view()), expected, 1e-5)) << count;
    }
}

TEST_P(ShortlistsTest, TheyComeAsCloseToTheSolutionAsTheStoppingRuleAsks) {
    // Each label is cheap round a place of its own, and the start gives everything to the first.
    constexpr Size size{560, 340};
    constexpr int labels = 12;
    const Grid noise = randomGrid(size, labels, 0, 0.1, 1);
    const DeviceRaster<float> cost = toDevice(reference::tabulate(size, labels, [&](int x, int y, int label) {
        const auto [row, column] = std::div(label, 4);
        return std::hypot(x - 70 - 140 * column, y - 55 - 115 * row) / 200 + noise(x, y, label);
    }));
    const DeviceRaster<float> weight = toDevice(randomGrid(size, 1, 0.3, 1, 2));
    const Problem problem{cost.view(), weight.view(), Relaxation::Zach};
    SolverState state(backend());
    const State first = state.reshape(size, labels);
    copy(backend(),
         toDevice(reference::tabulate(size, first.all.count,
                                      [](int, int, int plane) { return plane == 0 ? 1 : 0; }))
             .view(),
         first.all);
    for (int round = 0; round < 8; ++round) {
        state.shortlist(problem);
        state.iterate(problem, 2, 24);
    }
    const double energy = backend().measure(problem, state.view()).primal;
    EXPECT_TRUE(Shortlists::draw(backend(), problem, duplicate(backend(), state.view().primal()).view()));

    // The dual energy of all labels bounds the least energy from below.
    state.forgetShortlists();
    state.iterate(problem, 2, 96);
    const auto [primal, gap] = backend().measure(problem, state.view());
    EXPECT_LT(energy - (primal - gap), SolverSettings().tolerance * energy);
}

TEST_P(ShortlistsTest, NoCrowdOfCheaperLabelsKeepsAPaintedOneOut) {
    // The first label holds everything. At one place all others are cheaper, and the last is painted.
    constexpr Size size{400, 300};
    constexpr int labels = 20;
    const DeviceRaster<float> cost = toDevice(reference::tabulate(size, labels, [](int x, int y, int label) {
        const float painted = label == labels - 1 ? 0 : model::forbiddenCost;
        const bool isCheap = y == 110 && x == 130 ? label > 0 : label == 0;
        return y == 110 && x == 131 ? painted : isCheap ? 0 : 1;
    }));
    const DeviceRaster<float> weight = toDevice(randomGrid(size, 1, 0.1, 0.2, 1));
    const Problem problem{cost.view(), weight.view(), Relaxation::Zach};
    SolverState state(backend());
    const State first = state.reshape(size, labels);
    const auto onlyFirst = [](int, int, int plane) { return plane == 0 ? 1 : 0; };
    copy(backend(), toDevice(reference::tabulate(size, first.all.count, onlyFirst)).view(), first.all);
    state.shortlist(problem);
    state.iterate(problem, 2, 24);
    EXPECT_NEAR(fromDevice(state.view().primal())(131, 110, labels - 1), 1, 1e-3);
}

DAUB_TEST_ON_EVERY_INSTRUCTION_SET(ShortlistsTest);

} // namespace
} // namespace daub::test
