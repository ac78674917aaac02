// The context stage's layers and votes.
#include "cuda/runtime/kernels.h"
#include "cuda/runtime/launch.cuh"
#include "cuda/runtime/shared_row.cuh"
#include "engine/compute/formulas/layer.h"

namespace daub::cuda {
namespace {

constexpr int outputsAtOnce = NetworkLayer::blockSize;

/// A thread computes a block of outputs at one pixel, for one label.
struct LayerStep {
    LayerInputs source;
    NetworkLayer layer;
    Channels target;

    __device__ static void addInput(const float* middle, std::ptrdiff_t rowStride,
                                    const bool (&inside)[NetworkLayer::taps], const float* weights,
                                    float (&sums)[outputsAtOnce]) {
#pragma unroll
        for (int tap = 0; tap < NetworkLayer::taps; ++tap) {
            const float value = inside[tap] ? middle[(tap / 3 - 1) * rowStride + tap % 3 - 1] : 0;
            const SharedRow<outputsAtOnce> row(weights, tap);
#pragma unroll
            for (int output = 0; output < outputsAtOnce; ++output) {
                sums[output] += value * row.values[output];
            }
        }
    }

    __device__ void operator()(int x, int y, int part) const {
        const int label = part % target.labels;
        const int block = part / target.labels;
        bool inside[NetworkLayer::taps];
#pragma unroll
        for (int tap = 0; tap < NetworkLayer::taps; ++tap) {
            inside[tap] = target.planes.size.contains({x + tap % 3 - 1, y + tap / 3 - 1});
        }
        SharedRow<outputsAtOnce> sums(layer.block(block), 0);
        const float* weights = layer.block(block) + outputsAtOnce;
        const auto addPlanes = [&](const ConstFloatPlanes& planes, int first, int step) {
#pragma unroll 2
            for (int plane = first; plane < planes.count; plane += step) {
                addInput(&planes(x, y, plane), planes.rowStride, inside, weights, sums.values);
                weights += NetworkLayer::taps * outputsAtOnce;
            }
        };
        addPlanes(source.own, label, target.labels);
        addPlanes(source.shared, 0, 1);

        if (layer.output == LayerOutput::AddedToTarget) {
#pragma unroll
            for (int output = 0; output < outputsAtOnce; ++output) {
                sums.values[output] += target(x, y, block * outputsAtOnce + output, label);
            }
        }
#pragma unroll
        for (int output = 0; output < outputsAtOnce; ++output) {
            const float sum = sums.values[output];
            target(x, y, block * outputsAtOnce + output, label) =
                layer.output == LayerOutput::Rectified ? fmaxf(sum, 0) : sum;
        }
    }
};

/// A thread counts the votes for a few labels at one pixel.
struct VoteStep {
    static constexpr int labelsAtOnce = 4;
    /// Rows are padded to this, so the last block can be read whole.
    static constexpr int votersAtOnce = 16;

    ConstFloatPlanes points;
    ConstFloatPlanes voters;
    ConstFloatPlanes ballots;
    FloatPlanes target;

    __device__ static float affinityAt(float squaredDistance) {
        float weight = __fdividef(affinity::scale * affinity::spread,
                                  fminf(squaredDistance, affinity::farthest) + affinity::spread);
        for (int squaring = 0; squaring < affinity::squarings; ++squaring) {
            weight *= weight;
        }
        return weight;
    }

    __device__ void operator()(int x, int y, int group) const {
        const auto labelAt = [&](int index) {
            return lesser(group * labelsAtOnce + index, target.count - 1);
        };
        float sums[labelsAtOnce] = {};
        for (int block = 0; block * votersAtOnce < voters.size.width; ++block) {
            float weights[votersAtOnce] = {};
#pragma unroll 4
            for (int feature = 0; feature < points.count; ++feature) {
                const float value = points(x, y, feature);
                const SharedRow<votersAtOnce> row(voters.row(0, feature), block);
                for (int j = 0; j < votersAtOnce; ++j) {
                    weights[j] += (value - row.values[j]) * (value - row.values[j]);
                }
            }
            for (float& weight : weights) {
                weight = affinityAt(weight);
            }
#pragma unroll
            for (int index = 0; index < labelsAtOnce; ++index) {
                const SharedRow<votersAtOnce> row(ballots.row(0, labelAt(index)), block);
                for (int j = 0; j < votersAtOnce; ++j) {
                    if (block * votersAtOnce + j < voters.size.width) {
                        sums[index] += weights[j] * row.values[j];
                    }
                }
            }
        }
#pragma unroll
        for (int index = 0; index < labelsAtOnce; ++index) {
            target(x, y, labelAt(index)) = sums[index];
        }
    }
};

} // namespace

void CudaBackend::applyLayer(const LayerInputs& source, const NetworkLayer& layer, FloatPlanes target) {
    forEachPixel(mQueue, LayerStep{source, layer, {target, target.count / layer.outputs}}, target.size,
                 target.count / outputsAtOnce);
}

void CudaBackend::vote(ConstFloatPlanes points, ConstFloatPlanes voters, ConstFloatPlanes ballots,
                       FloatPlanes target) {
    forEachPixel(mQueue, VoteStep{points, voters, ballots, target}, target.size,
                 ceilDiv(target.count, VoteStep::labelsAtOnce));
}

} // namespace daub::cuda
