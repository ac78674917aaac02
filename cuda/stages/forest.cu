#include "cuda/runtime/kernels.h"
#include "cuda/runtime/launch.cuh"
#include "engine/compute/formulas/forest.h"

namespace daub::cuda {
namespace {

struct ForestStep {
    ConstFloatPlanes features;
    Trees trees;
    FloatPlanes target;

    __device__ void operator()(int x, int y, int /*plane*/) const {
        // A byte for each tree. A step waits for two loads in a row, so four trees take turns.
        constexpr int together = 4;
        unsigned votes[treeCount / together];
        const float* own = &features(x, y);
#pragma unroll
        for (int group = 0; group < treeCount / together; ++group) {
            int at[together] = {};
            TreeNode nodes[together];
            for (bool moved = true; moved;) {
                moved = false;
#pragma unroll
                for (int tree = 0; tree < together; ++tree) {
                    nodes[tree] = trees.row(group * together + tree)[at[tree]];
                }
#pragma unroll
                for (int tree = 0; tree < together; ++tree) {
                    const TreeNode node = nodes[tree];
                    const bool isLeaf = node.child == at[tree];
                    at[tree] = node.child +
                               (!isLeaf && own[node.feature * features.planeStride] > node.threshold ? 1 : 0);
                    moved |= !isLeaf;
                }
            }
            votes[group] = nodes[0].feature | nodes[1].feature << 8 | nodes[2].feature << 16 |
                           static_cast<unsigned>(nodes[3].feature) << 24;
        }
        for (int label = 0; label < target.count; ++label) {
            int bits = 0;
#pragma unroll
            for (const unsigned four : votes) {
                bits += __popc(__vcmpeq4(four, label * 0x01010101U));
            }
            target(x, y, label) = static_cast<float>(bits) / (8 * treeCount);
        }
    }
};

} // namespace

void CudaBackend::applyForest(ConstFloatPlanes features, Trees trees, FloatPlanes target) {
    forEachPixel(mQueue, ForestStep{features, trees, target}, target.size);
}

} // namespace daub::cuda
