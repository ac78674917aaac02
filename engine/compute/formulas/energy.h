// One pixel's share of the primal energy and of the primal-dual gap.
#pragma once

#include "engine/compute/formulas/pairwise_dual.h"
#include "engine/compute/formulas/problem.h"

namespace daub {

/// The floats of working space that one pixel needs under Chambolle's relaxation; none otherwise.
DAUB_HOST_DEVICE inline int pairwiseWorkspace(const Problem& problem) {
    const int labels = problem.labels();
    return problem.relaxation == Relaxation::Chambolle ? 2 * (2 * labels + pairCount(labels)) : 0;
}

/// Takes `count` vectors from the front of `workspace`.
DAUB_HOST_DEVICE inline Vectors takeVectors(Strided<float>& workspace, int count) {
    const Vectors taken{{workspace.data, workspace.stride}, {&workspace[count], workspace.stride}};
    workspace.data += 2 * count * workspace.stride;
    return taken;
}

DAUB_HOST_DEVICE inline float divergence(const ConstState& state, int x, int y, int label) {
    const ConstFloatPlanes dualX = state.dualX();
    const ConstFloatPlanes dualY = state.dualY();
    return (dualX(x, y, label) - (x > 0 ? dualX(x - 1, y, label) : 0)) +
           (dualY(x, y, label) - (y > 0 ? dualY(x, y - 1, label) : 0));
}

DAUB_HOST_DEVICE inline Energies pixelEnergies(const Problem& problem, const ConstState& state, int x, int y,
                                               Strided<float> workspace) {
    const int labels = problem.labels();
    const bool pairwise = problem.relaxation == Relaxation::Chambolle;
    const Vectors gradients = pairwise ? takeVectors(workspace, labels) : Vectors{};
    const Vectors duals = pairwise ? takeVectors(workspace, labels) : Vectors{};
    const ConstFloatPlanes u = state.primal();
    const int right = lesser(x + 1, u.size.width - 1);
    const int below = lesser(y + 1, u.size.height - 1);

    float data = 0;
    float dual = 3e38F;
    float length = 0;
    for (int label = 0; label < labels; ++label) {
        const float cost = problem.cost(x, y, label);
        const float dx = u(right, y, label) - u(x, y, label);
        const float dy = u(x, below, label) - u(x, y, label);
        data += cost * u(x, y, label);
        dual = lesser(dual, cost - divergence(state, x, y, label));
        length += problem.relaxation == Relaxation::Zach ? sqrtf(dx * dx + dy * dy) : dx * dx + dy * dy;
        if (pairwise) {
            gradients.x[label] = dx;
            gradients.y[label] = dy;
            duals.x[label] = state.dualX()(x, y, label);
            duals.y[label] = state.dualY()(x, y, label);
        }
    }

    const float weight = problem.weight(x, y);
    if (pairwise) {
        length = pairwiseLength(gradients, duals, labels, weight, takeVectors(workspace, pairCount(labels)));
    } else {
        length = dualRadius(problem.relaxation) *
                 (problem.relaxation == Relaxation::Zach ? length : sqrtf(length));
    }
    const float primal = data + weight * length;
    return {primal, primal - dual};
}

} // namespace daub
