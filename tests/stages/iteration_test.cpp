#include "tests/support/potts_test.h"

#include <numeric>

namespace daub::test {
namespace {

class IterationTest : public PottsTest {
protected:
    void expectReferenceIterations(Size size, int labels, Relaxation relaxation, int iterations) {
        SCOPED_TRACE("relaxation " + std::to_string(static_cast<int>(relaxation)));
        const reference::Potts problem = randomProblem(size, labels, relaxation);
        const reference::Variables actual = iterated(problem, 2, iterations, evenStart(problem));
        reference::Variables expected = evenStart(problem);
        reference::iterate(problem, 2, iterations, expected);
        EXPECT_TRUE(near(stateOf(actual), stateOf(expected), 2e-4));

        EXPECT_LT(reference::dualExcess(problem, actual), 1e-5);
        EXPECT_GE(std::ranges::min(actual.u.values()), 0);
        Grid sums(size);
        for (std::size_t i = 0; i < actual.u.values().size(); ++i) {
            sums.values()[i % size.area()] += actual.u.values()[i];
        }
        EXPECT_TRUE(near(sums, Grid(size, 1, 1), 1e-5));
    }
};

double dot(const Grid& a, const Grid& b) {
    return std::inner_product(a.values().begin(), a.values().end(), b.values().begin(), 0.0);
}

TEST_P(IterationTest, MatchesTheReferenceAndStaysFeasible) {
    for (const Relaxation relaxation : relaxations) {
        for (const int labels : labelCounts) {
            for (const Size size : std::span(awkwardSizes).first(4)) {
                expectReferenceIterations(size, labels, relaxation, 13);
            }
            // Several tiles each way, on which the reference is slow with many pairs of labels.
            const bool manyPairs = relaxation == Relaxation::Chambolle && labels == 20;
            expectReferenceIterations({197, 67}, labels, relaxation, manyPairs ? 1 : 3);
        }
    }
}

TEST_P(IterationTest, EveryTileShapeJoinsUpOverWholePasses) {
    for (const int labels : {1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 13, 16, 17}) {
        expectReferenceIterations({labels <= 4 ? 353 : 171, 67}, labels, Relaxation::Zach, 13);
    }
}

// With so many labels, the GPU takes these pixels in two launches.
TEST_P(IterationTest, EveryPixelIsProjectedAndMeasuredWithManyPairsOfLabels) {
    constexpr int labels = 40;
    const Size size{130, 80};
    reference::Potts problem{Grid(size, labels, 0.25), Grid(size, 1, 0.01), Relaxation::Chambolle};
    const reference::Variables even = evenStart(problem);
    EXPECT_NEAR(measured(problem, even).primal, 0.25 * static_cast<double>(size.area()), 0.1);
    problem.cost(5, 1, 3) = problem.cost(120, 78, 7) = -1;
    EXPECT_LT(reference::dualExcess(problem, iterated(problem, 2, 1, even)), 1e-5);
}

TEST_P(IterationTest, SplittingIterationsChangesNothing) {
    for (const int labels : {3, 5, 10}) {
        const reference::Potts problem = randomProblem({337, 71}, labels, Relaxation::Zach);
        const reference::Variables whole = iterated(problem, 4, 24, evenStart(problem));
        const reference::Variables split =
            iterated(problem, 4, 17, iterated(problem, 4, 7, evenStart(problem)));
        EXPECT_TRUE(near(stateOf(split), stateOf(whole), 0));
    }
}

// With no costs, a huge weight and opposite values in two labels, neither projection acts, so one
// iteration shows the back end's divergence and another its gradient.
TEST_P(IterationTest, DivergenceIsMinusTheAdjointOfTheGradient) {
    for (const Size size : awkwardSizes) {
        const reference::Potts problem{Grid(size, 2), Grid(size, 1, 100), Relaxation::Zach};
        reference::Variables withU = evenStart(problem);
        reference::Variables withDuals = evenStart(problem);
        const Grid values = randomGrid(size, 3, -0.1, 0.1, 3);
        for (int label = 0; label < 2; ++label) {
            for (int y = 0; y < size.height; ++y) {
                for (int x = 0; x < size.width; ++x) {
                    const double sign = label == 0 ? 1 : -1;
                    withU.u(x, y, label) += sign * values(x, y, 0);
                    withDuals.dualX(x, y, label) = x + 1 < size.width ? sign * values(x, y, 1) : 0;
                    withDuals.dualY(x, y, label) = y + 1 < size.height ? sign * values(x, y, 2) : 0;
                }
            }
        }
        const reference::Variables gradient = iterated(problem, 1, 1, withU);
        Grid divergence = planesOf(iterated(problem, 1, 1, withDuals).u, 0);
        std::ranges::for_each(divergence.values(), [](double& u) { u -= 0.5; });
        const double forward = 8 * (dot(planesOf(gradient.dualX, 0), planesOf(values, 1)) +
                                    dot(planesOf(gradient.dualY, 0), planesOf(values, 2)));
        EXPECT_NEAR(forward, -dot(divergence, planesOf(values, 0)), 1e-5);
        EXPECT_EQ(forward == 0, size.area() == 1);
    }
}

TEST_P(IterationTest, EnergyAndGapMatchTheReference) {
    for (const Relaxation relaxation : {Relaxation::Zach, Relaxation::Lellmann}) {
        for (const int labels : labelCounts) {
            for (const Size size : awkwardSizes) {
                const reference::Potts problem = randomProblem(size, labels, relaxation);
                const reference::Variables variables = iterated(problem, 2, 3, evenStart(problem));
                const double primal = reference::primalEnergy(problem, variables);
                const Energies energies = measured(problem, variables);
                EXPECT_NEAR(energies.primal, primal, 1e-5 * primal);
                EXPECT_NEAR(energies.gap, primal - reference::dualEnergy(problem, variables), 1e-5 * primal);
            }
        }
    }
}

TEST_P(IterationTest, TheGapFallsToZeroAndIsNeverNegative) {
    for (const Relaxation relaxation : relaxations) {
        for (const int labels : {2, 3, 5}) {
            const reference::Potts problem = randomProblem({23, 17}, labels, relaxation);
            reference::Variables variables = evenStart(problem);
            Energies energies = measured(problem, variables);
            for (const int iterations : {30, 300, 3000}) {
                const double gapBefore = energies.gap;
                variables = iterated(problem, 2, iterations, variables);
                energies = measured(problem, variables);
                EXPECT_LT(energies.gap, gapBefore + 1e-4);
                EXPECT_GT(energies.gap, -1e-4);
            }
            EXPECT_LT(energies.gap, 1e-3 * energies.primal) << labels << " labels";
        }
    }
}

TEST_P(IterationTest, TheRelaxationsAgreeForTwoLabels) {
    const reference::Potts zach = randomProblem({61, 43}, 2, Relaxation::Zach);
    const reference::Variables expected = iterated(zach, 2, 100, evenStart(zach));
    for (const Relaxation relaxation : {Relaxation::Lellmann, Relaxation::Chambolle}) {
        const reference::Potts problem{zach.cost, zach.weight, relaxation};
        const reference::Variables actual = iterated(problem, 2, 100, evenStart(problem));
        EXPECT_TRUE(near(actual.u, expected.u, 1e-3));
        EXPECT_NEAR(measured(problem, actual).primal, reference::primalEnergy(zach, expected), 1e-2);
    }
}

TEST_P(IterationTest, TighterRelaxationsHaveHigherMinima) {
    std::vector<Energies> minima;
    for (const Relaxation relaxation : {Relaxation::Lellmann, Relaxation::Zach, Relaxation::Chambolle}) {
        const reference::Potts problem{randomGrid({23, 17}, 5, 0, 2, 4), Grid({23, 17}, 1, 0.5), relaxation};
        minima.push_back(measured(problem, iterated(problem, 1, 500, evenStart(problem))));
    }
    // Each true minimum lies within the gap below its energy.
    EXPECT_LT(minima[0].primal, minima[1].primal - minima[1].gap);
    EXPECT_LT(minima[1].primal, minima[2].primal - minima[2].gap);
}

DAUB_TEST_ON_EVERY_INSTRUCTION_SET(IterationTest);

} // namespace
} // namespace daub::test
