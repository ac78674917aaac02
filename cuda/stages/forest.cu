#include "cuda/runtime/kernels.h"
#include "cuda/runtime/launch.cuh"
#include "engine/compute/formulas/forest.h"

namespace daub::cuda {
namespace {

/// `featureOf` must bear a leaf's number, whose value does not count.
template <typename Feature>
__device__ void countVotes(const Trees& trees, Feature featureOf, Point pixel, const FloatPlanes& target) {
    // A byte for each tree. A step waits for two loads in a row, so four trees take turns.
    constexpr int together = 4;
    unsigned votes[treeCount / together];
#pragma unroll
    for (int group = 0; group < treeCount / together; ++group) {
        unsigned at[together] = {};
        uint2 nodes[together];
        for (unsigned moved = 1; moved != 0;) {
            moved = 0;
#pragma unroll
            for (int tree = 0; tree < together; ++tree) {
                nodes[tree] =
                    __ldg(reinterpret_cast<const uint2*>(trees.row(group * together + tree)) + at[tree]);
            }
#pragma unroll
            for (int tree = 0; tree < together; ++tree) {
                TreeNode node;
                memcpy(&node, &nodes[tree], sizeof(node));
                moved |= node.child ^ at[tree];
                at[tree] = node.child + (featureOf(node.feature) > node.threshold ? 1 : 0);
            }
        }
        static_assert(offsetof(TreeNode, feature) == sizeof(unsigned));
        votes[group] =
            (nodes[0].y & 0xFF) | (nodes[1].y & 0xFF) << 8 | (nodes[2].y & 0xFF) << 16 | nodes[3].y << 24;
    }
    for (int label = 0; label < target.count; ++label) {
        int bits = 0;
#pragma unroll
        for (const unsigned four : votes) {
            bits += __popc(__vcmpeq4(four, label * 0x01010101U));
        }
        target(pixel.x, pixel.y, label) = static_cast<float>(bits) / (8 * treeCount);
    }
}

struct ForestStep {
    ConstFloatPlanes features;
    Trees trees;
    FloatPlanes target;

    __device__ void operator()(int x, int y, int /*plane*/) const {
        countVotes(
            trees, [&](int feature) { return features(x, y, lesser(feature, features.count - 1)); }, {x, y},
            target);
    }
};

/// A warp's pixels lie close together, so that they mostly take the same branches.
constexpr int patchColumns = 8;
constexpr int patchRows = 16;
constexpr int patchPixels = patchColumns * patchRows;

/// Each thread keeps its pixel's features in shared memory.
__global__ void sharedForestKernel(ForestStep step) {
    extern __shared__ float sharedFeatures[];
    const unsigned across = ceilDiv(step.target.size.width, patchColumns);
    const Point pixel{static_cast<int>(blockIdx.x % across * patchColumns + threadIdx.x),
                      static_cast<int>(blockIdx.x / across * patchRows + threadIdx.y)};
    if (!step.target.size.contains(pixel)) {
        return;
    }
    float* own = sharedFeatures + threadIdx.y * patchColumns + threadIdx.x;
#pragma unroll 8
    for (int feature = 0; feature < greater(step.features.count, step.target.count); ++feature) {
        own[feature * patchPixels] =
            __ldg(&step.features(pixel.x, pixel.y, lesser(feature, step.features.count - 1)));
    }
    countVotes(
        step.trees, [own](int feature) { return own[feature * patchPixels]; }, pixel, step.target);
}

} // namespace

void CudaBackend::applyForest(ConstFloatPlanes features, Trees trees, FloatPlanes target) {
    const ForestStep step{features, trees, target};
    const int bytes = greater(features.count, target.count) * patchPixels * static_cast<int>(sizeof(float));
    // Fewer blocks could not hide the waits for the nodes.
    constexpr int leastBlocks = 5;
    if (bytes > lesser(mQueue.limits().sharedBytesOfMultiprocessor / leastBlocks, usualSharedBytes)) {
        forEachPixel(mQueue, step, target.size);
        return;
    }
    launchSharing(mQueue, sharedForestKernel,
                  ceilDiv(target.size.width, patchColumns) * ceilDiv(target.size.height, patchRows),
                  dim3(patchColumns, patchRows), bytes, step);
}

} // namespace daub::cuda
