// The networks' layers without tensor cores, and the context stage's votes.
#include "cuda/runtime/kernels.h"
#include "cuda/runtime/launch.cuh"
#include "cuda/runtime/shared_row.cuh"
#include "engine/compute/formulas/layer.h"

namespace daub::cuda {
namespace {

constexpr int outputsAtOnce = NetworkLayer::blockSize;

/// A thread's block of outputs at some pixels of a column, for one label.
template <int Rows>
struct LayerSums {
    float at[Rows][outputsAtOnce] = {};

    /// Adds the inputs that lie in every `step`th plane. Their weights lie `inputStep` inputs apart.
    __device__ void add(const ConstFloatPlanes& planes, int first, int step, const float* weights,
                        int inputStep, Point pixel) {
        const Size size = planes.size;
        bool inside[Rows + 2][3];
#pragma unroll
        for (int index = 0; index < 3 * (Rows + 2); ++index) {
            inside[index / 3][index % 3] = size.contains({pixel.x + index % 3 - 1, pixel.y + index / 3 - 1});
        }
        const auto rowStride = static_cast<int>(planes.rowStride);
        const float* middle = &planes(pixel.x, pixel.y, first);
#pragma unroll 1
        for (int plane = first; plane < planes.count; plane += step) {
            float values[Rows + 2][3];
#pragma unroll
            for (int index = 0; index < 3 * (Rows + 2); ++index) {
                values[index / 3][index % 3] =
                    inside[index / 3][index % 3] ? middle[(index / 3 - 1) * rowStride + index % 3 - 1] : 0;
            }
#pragma unroll
            for (int tap = 0; tap < NetworkLayer::taps; ++tap) {
                const SharedRow<outputsAtOnce> factors(weights, tap);
#pragma unroll
                for (int index = 0; index < Rows * outputsAtOnce; ++index) {
                    const int row = index / outputsAtOnce;
                    at[row][index % outputsAtOnce] +=
                        values[row + tap / 3][tap % 3] * factors.values[index % outputsAtOnce];
                }
            }
            middle += step * planes.planeStride;
            weights += inputStep * NetworkLayer::taps * outputsAtOnce;
        }
    }

    /// Adds every `step`th of the label's own inputs, and of the shared ones.
    __device__ void add(const LayerInputs& source, const NetworkLayer& layer, int labels, Point pixel,
                        int part, int first, int step) {
        const auto weightsOf = [&](int input) {
            return layer.block(part / labels) + (1 + input * NetworkLayer::taps) * outputsAtOnce;
        };
        add(source.own, first * labels + part % labels, step * labels, weightsOf(first), step, pixel);
        add(source.shared, first, step, weightsOf(source.own.count / labels + first), step, pixel);
    }
};

__device__ float layerResult(const NetworkLayer& layer, float sum, float before) {
    return layer.output == LayerOutput::Rectified ? fmaxf(sum, 0) : sum + before;
}

/// For large grids, where several rows share each weight.
struct LayerStep {
    static constexpr int rows = 4;

    LayerInputs source;
    NetworkLayer layer;
    Channels target;

    __device__ void operator()(int x, int group, int part) const {
        const int y = group * rows;
        const int block = part / target.labels;
        LayerSums<rows> sums;
        sums.add(source, layer, target.labels, {x, y}, part, 0, 1);
        const SharedRow<outputsAtOnce> biases(layer.block(block), 0);
#pragma unroll
        for (int row = 0; row < rows; ++row) {
            if (y + row >= target.planes.size.height) {
                return;
            }
            const auto result = [&](int output) -> float& {
                return target(x, y + row, block * outputsAtOnce + output, part % target.labels);
            };
            float before[outputsAtOnce];
#pragma unroll
            for (int output = 0; output < outputsAtOnce; ++output) {
                before[output] = layer.output == LayerOutput::AddedToTarget ? result(output) : 0;
            }
#pragma unroll
            for (int output = 0; output < outputsAtOnce; ++output) {
                result(output) =
                    layerResult(layer, sums.at[row][output] + biases.values[output], before[output]);
            }
        }
    }
};

/// For small grids, whose time would go on waiting for one input after the other. The warps share out the
/// inputs, and then the outputs.
__global__ void smallLayerKernel(LayerInputs source, NetworkLayer layer, Channels target) {
    __shared__ float parts[outputsAtOnce][outputsAtOnce][warpLanes];
    const Size size = target.planes.size;
    const auto index = static_cast<int>(blockIdx.x * warpLanes + threadIdx.x);
    const Point pixel{index % size.width, lesser(index / size.width, size.height - 1)};
    const auto part = static_cast<int>(blockIdx.y);
    const auto warp = static_cast<int>(threadIdx.y);
    LayerSums<1> sums;
    sums.add(source, layer, target.labels, pixel, part, warp, outputsAtOnce);
#pragma unroll
    for (int output = 0; output < outputsAtOnce; ++output) {
        parts[warp][output][threadIdx.x] = sums.at[0][output];
    }
    __syncthreads();
    const int block = part / target.labels;
    float sum = layer.block(block)[warp];
#pragma unroll
    for (const auto& ofWarp : parts) {
        sum += ofWarp[warp][threadIdx.x];
    }
    if (index / size.width < size.height) {
        float& result = target(pixel.x, pixel.y, block * outputsAtOnce + warp, part % target.labels);
        result = layerResult(layer, sum, layer.output == LayerOutput::AddedToTarget ? result : 0);
    }
}

/// A thread counts some of the votes for a few labels at one pixel.
struct Poll {
    static constexpr int warps = blockThreads / warpLanes;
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

    __device__ void count(int x, int y, int group, int warp, float (&sums)[labelsAtOnce]) const {
        const auto labelAt = [&](int index) {
            return lesser(group * labelsAtOnce + index, target.count - 1);
        };
        for (int block = warp; block * votersAtOnce < voters.size.width; block += warps) {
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
    }
};

/// The grid is too small to fill a GPU, so the warps share out the voters.
__global__ void voteKernel(Poll poll) {
    __shared__ float parts[Poll::warps][Poll::labelsAtOnce][warpLanes];
    const Size size = poll.target.size;
    const auto index = static_cast<int>(blockIdx.x * warpLanes + threadIdx.x);
    const Point pixel{index % size.width, lesser(index / size.width, size.height - 1)};
    const auto group = static_cast<int>(blockIdx.y);
    const auto warp = static_cast<int>(threadIdx.y);
    float sums[Poll::labelsAtOnce] = {};
    poll.count(pixel.x, pixel.y, group, warp, sums);
#pragma unroll
    for (int label = 0; label < Poll::labelsAtOnce; ++label) {
        parts[warp][label][threadIdx.x] = sums[label];
    }
    __syncthreads();
    const int label = group * Poll::labelsAtOnce + warp;
    if (warp < Poll::labelsAtOnce && label < poll.target.count && index / size.width < size.height) {
        float sum = 0;
#pragma unroll
        for (const auto& ofWarp : parts) {
            sum += ofWarp[warp][threadIdx.x];
        }
        poll.target(pixel.x, pixel.y, label) = sum;
    }
}

} // namespace

void CudaBackend::applyLayer(const LayerInputs& source, const NetworkLayer& layer, FloatPlanes target) {
    if (layerOnTensorCores(mQueue, source, layer, target)) {
        return;
    }
    const Channels channels{target, target.count / layer.outputs};
    const int parts = target.count / outputsAtOnce;
    const std::size_t area = target.size.area();
    if (area * parts >= std::size_t{1536} * mQueue.multiprocessors()) {
        forEachPixel(mQueue, LayerStep{source, layer, channels},
                     {target.size.width, ceilDiv(target.size.height, LayerStep::rows)}, parts);
    } else {
        launch(mQueue, smallLayerKernel, dim3(ceilDiv(static_cast<int>(area), warpLanes), parts),
               dim3(warpLanes, outputsAtOnce), source, layer, channels);
    }
}

void CudaBackend::vote(ConstFloatPlanes points, ConstFloatPlanes voters, ConstFloatPlanes ballots,
                       FloatPlanes target) {
    launch(mQueue, voteKernel,
           dim3(ceilDiv(static_cast<int>(target.size.area()), warpLanes),
                ceilDiv(target.count, Poll::labelsAtOnce)),
           dim3(warpLanes, Poll::warps), Poll{points, voters, ballots, target});
}

} // namespace daub::cuda
