// One primal-dual iteration for any number of labels and any relaxation, through global memory.
#include "cuda/runtime/kernels.h"
#include "cuda/runtime/launch.cuh"
#include "engine/compute/formulas/energy.h"

namespace daub::cuda {
namespace {

struct PrimalStep {
    Problem problem;
    float tau;
    ConstState from;
    State to;

    __device__ void operator()(int x, int y, int /*plane*/) const {
        const int labels = problem.labels();
        const Strided<float> u{&to.primal()(x, y), to.all.planeStride};
        float supportExcess = -1;
        float supportSize = 0;
        for (int label = 0; label < labels; ++label) {
            const float before = from.primal()(x, y, label);
            const float value = before + tau * (divergence(from, x, y, label) - problem.cost(x, y, label));
            u[label] = value;
            supportExcess += before > 0 ? value : 0;
            supportSize += before > 0 ? 1 : 0;
        }
        // Michelot's projection: raise a lower bound until the set of values above it stops shrinking.
        // The bound from the labels that had a share before is usually right already.
        float threshold = supportExcess / supportSize;
        for (int round = 0; round < labels; ++round) {
            float excess = -1;
            float kept = 0;
            for (int label = 0; label < labels; ++label) {
                const float value = u[label];
                excess += value > threshold ? value : 0;
                kept += value > threshold ? 1 : 0;
            }
            if (excess / kept <= threshold) {
                break;
            }
            threshold = excess / kept;
        }
        for (int label = 0; label < labels; ++label) {
            u[label] = fmaxf(u[label] - threshold, 0.0F);
        }
    }
};

/// Projects for Zach and Lellmann; Chambolle's projection follows separately.
struct DualStep {
    Problem problem;
    float tau;
    ConstState from;
    State to;

    __device__ void operator()(int x, int y, int /*plane*/) const {
        const int right = lesser(x + 1, problem.size().width - 1);
        const int below = lesser(y + 1, problem.size().height - 1);
        const float step = dualStepFor(tau);
        const float radius = dualRadius(problem.relaxation) * problem.weight(x, y);
        const auto shrinkage = [&](float squared) {
            return __saturatef(radius * rsqrtf(squared + tinySquare));
        };
        float jointSquared = 0;
        for (int label = 0; label < problem.labels(); ++label) {
            const auto relaxed = [&](int i, int j) {
                return 2 * to.primal()(i, j, label) - from.primal()(i, j, label);
            };
            const float here = relaxed(x, y);
            const float dualX = from.dualX()(x, y, label) + step * (relaxed(right, y) - here);
            const float dualY = from.dualY()(x, y, label) + step * (relaxed(x, below) - here);
            const float squared = dualX * dualX + dualY * dualY;
            const float factor = problem.relaxation == Relaxation::Zach ? shrinkage(squared) : 1;
            to.dualX()(x, y, label) = factor * dualX;
            to.dualY()(x, y, label) = factor * dualY;
            jointSquared += squared;
        }
        for (int label = 0; problem.relaxation == Relaxation::Lellmann && label < problem.labels(); ++label) {
            to.dualX()(x, y, label) *= shrinkage(jointSquared);
            to.dualY()(x, y, label) *= shrinkage(jointSquared);
        }
    }
};

__global__ void projectPairsKernel(Crew crew, Problem problem, State state) {
    crew.share([&](int x, int y, Strided<float> workspace) {
        const std::ptrdiff_t stride = state.all.planeStride;
        projectPairwise({{&state.dualX()(x, y), stride}, {&state.dualY()(x, y), stride}}, problem.labels(),
                        problem.weight(x, y), takeVectors(workspace, pairCount(problem.labels())));
    });
}

} // namespace

void iteratePlain(Queue& queue, const Problem& problem, float tau, ConstState from, State to) {
    forEachPixel(queue, PrimalStep{problem, tau, from, to}, problem.size());
    forEachPixel(queue, DualStep{problem, tau, from, to}, problem.size());
    if (problem.relaxation == Relaxation::Chambolle) {
        Crew crew(queue, problem.size(), pairwiseWorkspace(problem));
        do {
            launch(queue, projectPairsKernel, crew.blocks, blockThreads, crew, problem, to);
        } while (crew.nextTurn());
    }
}

} // namespace daub::cuda
