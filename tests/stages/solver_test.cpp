#include "engine/stages/solver.h"
#include "tests/support/potts_test.h"

#include <numeric>

namespace daub::test {
namespace {

class SolverTest : public PottsTest {
protected:
    Progress solved(const reference::Potts& problem, const SolverSettings& settings, int stepsOf = 1000) {
        const DeviceRaster<float> cost = toDevice(problem.cost);
        const DeviceRaster<float> weight = toDevice(problem.weight);
        Solver solver(backend());
        solver.start(cost.view(), weight.view(), settings);
        while (!solver.done()) {
            solver.advance(stepsOf);
        }
        solution = fromDevice(solver.solution());
        return solver.progress();
    }

    Grid solution;
};

TEST_P(SolverTest, HalvingAveragesBlocksOfFour) {
    for (const Size size : awkwardSizes) {
        for (const int labels : labelCounts) {
            const Grid fine = randomGrid(size, labels, 0, 1, 1);
            Grid expected = reference::boxAverage(fine, 2);
            std::ranges::for_each(expected.values(), [](double& value) { value *= 2; });
            DeviceRaster<float> coarse = poisoned(size.coarsened(2), labels);
            backend().run(HalveJob{toDevice(fine).view(), 2, coarse.view()}, coarse.size(), labels);
            EXPECT_TRUE(near(fromDevice(coarse.view()), expected, 1e-6));
        }
    }
}

TEST_P(SolverTest, DoublingRepeatsUAndInterpolatesFluxes) {
    for (const Size size : awkwardSizes) {
        for (const int labels : labelCounts) {
            const Grid coarse = randomGrid(size.coarsened(2), 3 * labels, -1, 1, 2);
            Grid expected(size, 3 * labels);
            for (std::size_t i = 0; i < expected.values().size(); ++i) {
                const auto x = static_cast<int>(i % size.width);
                const auto y = static_cast<int>(i / size.width % size.height);
                const auto plane = static_cast<int>(i / size.area());
                const auto parent = [&](int column, int row) {
                    return column < 0 || row < 0 ? 0 : coarse(column / 2, row / 2, plane);
                };
                const double fluxX = x + 1 == size.width ? 0 : (parent(x, y) + parent(x - 1, y)) / 2;
                const double fluxY = y + 1 == size.height ? 0 : (parent(x, y) + parent(x, y - 1)) / 2;
                expected.values()[i] = std::array{parent(x, y), fluxX, fluxY}[plane / labels];
            }
            DeviceRaster<float> fine = poisoned(size, 3 * labels);
            backend().run(DoubleStateJob{{toDevice(coarse).view()}, {fine.view()}}, coarse.size(), labels);
            EXPECT_TRUE(near(fromDevice(fine.view()), expected, 1e-6));
        }
    }
}

TEST_P(SolverTest, CoarseToFineReachesTheMinimumOfOneGrid) {
    const reference::Potts problem = randomProblem({71, 67}, 3, Relaxation::Zach);
    reference::Variables expected = evenStart(problem);
    reference::iterate(problem, 4, 600, expected);
    const double lowerBound = reference::dualEnergy(problem, expected);

    const Progress progress = solved(problem, {.tolerance = 1e-3, .stillness = 0, .maxIterations = 5000});
    EXPECT_EQ(progress.history.front().level, 2);
    EXPECT_EQ(progress.stopReason, StopReason::GapClosed);
    const double energy = reference::primalEnergy(problem, {solution, {}, {}});
    EXPECT_NEAR(progress.history.back().energy, energy, 1e-5 * energy);
    EXPECT_GE(energy, lowerBound);
    // Less the gap that is tolerated, it is a lower bound itself.
    EXPECT_LE((1 - 1e-3) * energy, reference::primalEnergy(problem, expected));
}

TEST_P(SolverTest, StopsAtTheIterationLimit) {
    const Progress progress =
        solved(randomProblem({40, 40}, 3, Relaxation::Zach),
               {.coarseLevels = 0, .tolerance = 0, .stillness = 0, .maxIterations = 31});
    EXPECT_EQ(progress.iterations, 31);
    EXPECT_EQ(progress.stopReason, StopReason::IterationLimit);
}

TEST_P(SolverTest, StopsAtTheFirstCheckWhereFewLabelsChanged) {
    const reference::Potts problem = randomProblem({40, 40}, 2, Relaxation::Zach);
    const auto labelsAfter = [&](int iterations) {
        solved(problem, {.coarseLevels = 0, .tolerance = 0, .stillness = 0, .maxIterations = iterations});
        std::vector<int> second(1600);
        std::ranges::transform(solution.values().first(1600), solution.values().last(1600), second.begin(),
                               std::less{});
        return second;
    };
    const auto changesBefore = [&](int iterations) {
        const std::vector<int> now = labelsAfter(iterations);
        return std::inner_product(now.begin(), now.end(), labelsAfter(iterations - 24).begin(), 0,
                                  std::plus{}, std::not_equal_to{});
    };
    const Progress progress = solved(problem, {.coarseLevels = 0, .tolerance = 0, .stillness = 0.01});
    EXPECT_EQ(progress.stopReason, StopReason::LabelsStill);
    ASSERT_GT(progress.iterations, 48);
    EXPECT_LT(changesBefore(progress.iterations), 16);
    EXPECT_GE(changesBefore(progress.iterations - 24), 16);
}

TEST_P(SolverTest, SingleStepsGiveTheSameSolution) {
    const reference::Potts problem = randomProblem({50, 40}, 4, Relaxation::Zach);
    const int iterations = solved(problem, {}).iterations;
    const Grid expected = solution;
    EXPECT_EQ(solved(problem, {}, 1).iterations, iterations);
    EXPECT_TRUE(near(solution, expected, 0));
}

DAUB_TEST_ON_BOTH_BACKENDS(SolverTest);

} // namespace
} // namespace daub::test
