#pragma once

#include "tests/support/backend_test.h"

namespace daub::test {

/// Moves the reference's problems and variables to and from a back end.
class PottsTest : public BackendTest {
protected:
    static reference::Potts randomProblem(Size size, int labels, Relaxation relaxation) {
        return {randomGrid(size, labels, 0, 0.3, 1), randomGrid(size, 1, 0.03, 1, 2), relaxation};
    }

    static reference::Variables variablesOf(const Grid& state) {
        const int labels = state.count() / 3;
        return {planesOf(state, 0, labels), planesOf(state, labels, labels),
                planesOf(state, 2 * labels, labels)};
    }

    static reference::Variables evenStart(const reference::Potts& problem) {
        const Grid zero(problem.cost.size(), problem.cost.count());
        return {Grid(zero.size(), zero.count(), 1.0 / zero.count()), zero, zero};
    }

    static Grid stateOf(const reference::Variables& variables) {
        return stacked({variables.u, variables.dualX, variables.dualY});
    }

    reference::Variables iterated(const reference::Potts& problem, float tau, int iterations,
                                  const reference::Variables& start) {
        const DeviceRaster<float> cost = toDevice(problem.cost);
        const DeviceRaster<float> weight = toDevice(problem.weight);
        const Problem onDevice{cost.view(), weight.view(), problem.relaxation};
        DeviceRaster<float> from = toDevice(stateOf(start));
        DeviceRaster<float> to = poisoned(from.size(), from.count());
        const int perPass = backend().iterationsPerPass(onDevice);
        for (int left = iterations; left > 0; left -= perPass) {
            backend().iterate(onDevice, tau, std::min(left, perPass), {from.view()}, {to.view()});
            std::swap(from, to);
        }
        return variablesOf(fromDevice(from.view()));
    }

    Energies measured(const reference::Potts& problem, const reference::Variables& variables) {
        return backend().measure(
            {toDevice(problem.cost).view(), toDevice(problem.weight).view(), problem.relaxation},
            {toDevice(stateOf(variables)).view()});
    }
};

} // namespace daub::test
