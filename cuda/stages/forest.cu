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
        std::uint8_t votes[treeCount];
        for (int tree = 0; tree < treeCount; ++tree) {
            votes[tree] = voteOf(trees.row(tree), [&](int feature) { return features(x, y, feature); });
        }
        for (int label = 0; label < target.count; ++label) {
            int count = 0;
            for (const int voted : votes) {
                count += voted == label ? 1 : 0;
            }
            target(x, y, label) = static_cast<float>(count) / treeCount;
        }
    }
};

} // namespace

void CudaBackend::applyForest(ConstFloatPlanes features, Trees trees, FloatPlanes target) {
    forEachPixel(mQueue, ForestStep{features, trees, target}, target.size);
}

} // namespace daub::cuda
