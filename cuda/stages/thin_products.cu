// Dense layers and attention with so few tokens or outputs that square tiles would be nearly empty.
#include "cuda/runtime/kernels.h"
#include "cuda/runtime/launch.cuh"
#include "cuda/runtime/shared_row.cuh"
#include "engine/compute/formulas/dense.h"

namespace daub::cuda {
namespace {

constexpr int thinOutputs = 4;
constexpr int tokensInBlock = 16;
constexpr int inputShares = 32;
constexpr int fewTokens = 2 * tokensInBlock;

/// Some outputs at one pixel, summed over every `step`th input.
struct ThinSums {
    float at[thinOutputs] = {};

    __device__ ThinSums(const ConstFloatPlanes& source, const Dense& layer, int outputs, int firstOutput,
                        int x, int firstInput, int step) {
        const float* weights[thinOutputs];
#pragma unroll
        for (int index = 0; index < thinOutputs; ++index) {
            weights[index] = layer.weights + lesser(firstOutput + index, outputs - 1) * layer.rowStride;
        }
        // The reads of several inputs are under way together.
        constexpr int together = 8;
        for (int first = firstInput; first < source.count; first += together * step) {
            float values[together];
            float factors[together][thinOutputs];
#pragma unroll
            for (int turn = 0; turn < together; ++turn) {
                const int input = lesser(first + turn * step, source.count - 1);
                values[turn] = __ldg(&source(x, 0, input));
#pragma unroll
                for (int index = 0; index < thinOutputs; ++index) {
                    factors[turn][index] = __ldg(weights[index] + input);
                }
            }
#pragma unroll
            for (int index = 0; index < together * thinOutputs; ++index) {
                const int turn = index / thinOutputs;
                at[index % thinOutputs] += (first + turn * step < source.count ? values[turn] : 0) *
                                           factors[turn][index % thinOutputs];
            }
        }
    }
};

/// The block's rows of threads share out the inputs.
__global__ void __launch_bounds__(tokensInBlock* inputShares, 1)
    fewTokensKernel(ConstFloatPlanes source, Dense layer, FloatPlanes target) {
    __shared__ float parts[inputShares][thinOutputs][tokensInBlock];
    const auto x = static_cast<int>(blockIdx.y * tokensInBlock + threadIdx.x);
    const auto firstOutput = static_cast<int>(blockIdx.x) * thinOutputs;
    const auto share = static_cast<int>(threadIdx.y);
    const ThinSums sums(source, layer, target.count, firstOutput, x, share, inputShares);
#pragma unroll
    for (int index = 0; index < thinOutputs; ++index) {
        parts[share][index][threadIdx.x] = sums.at[index];
    }
    __syncthreads();
    if (const int output = firstOutput + share; share < thinOutputs && output < target.count) {
        float sum = 0;
#pragma unroll
        for (const auto& part : parts) {
            sum += part[share][threadIdx.x];
        }
        layer.write(sum, output, target(x, 0, output));
    }
}

/// A thread has four pixels.
struct FewOutputsStep {
    ConstFloatPlanes source;
    Dense layer;
    FloatPlanes target;

    __device__ void operator()(int quad, int /*y*/, int group) const {
        const auto outputOf = [&](int index) {
            return lesser(group * thinOutputs + index, target.count - 1);
        };
        float sums[thinOutputs][4] = {};
#pragma unroll 4
        for (int input = 0; input < source.count; ++input) {
            const SharedRow<4> pixels(source.row(0, input), quad);
#pragma unroll
            for (int index = 0; index < 4 * thinOutputs; ++index) {
                sums[index / 4][index % 4] +=
                    pixels.values[index % 4] * layer.weights[outputOf(index / 4) * layer.rowStride + input];
            }
        }
#pragma unroll
        for (int index = 0; index < 4 * thinOutputs; ++index) {
            if (const int output = group * thinOutputs + index / 4; output < target.count) {
                layer.write(sums[index / 4][index % 4], output, target(4 * quad + index % 4, 0, output));
            }
        }
    }
};

constexpr int mostKeyWarps = 16;

/// A block has one query of one head, and its threads share out the keys.
template <int Depth>
__global__ void __launch_bounds__(mostKeyWarps* warpLanes)
    fewQueriesKernel(ConstFloatPlanes queries, ConstFloatPlanes keys, ConstFloatPlanes values,
                     FloatPlanes target) {
    const auto x = static_cast<int>(blockIdx.x);
    const auto plane = static_cast<int>(blockIdx.y) * Depth;
    float query[Depth];
#pragma unroll
    for (int channel = 0; channel < Depth; ++channel) {
        query[channel] = queries(x, 0, plane + channel) / sqrtf(Depth);
    }
    // The last is the sum of the weights.
    float sums[Depth + 1] = {};
    float peak = -1e30F;
    for (auto key = static_cast<int>(threadIdx.x); key < keys.size.width;
         key += static_cast<int>(blockDim.x)) {
        float score = 0;
#pragma unroll
        for (int channel = 0; channel < Depth; ++channel) {
            score += query[channel] * keys(key, 0, plane + channel);
        }
        const float decay = __expf(peak - fmaxf(peak, score));
        peak = fmaxf(peak, score);
        const float weight = __expf(score - peak);
#pragma unroll
        for (int channel = 0; channel <= Depth; ++channel) {
            sums[channel] =
                decay * sums[channel] + weight * (channel < Depth ? values(key, 0, plane + channel) : 1);
        }
    }

    __shared__ float peaks[mostKeyWarps];
    __shared__ float parts[mostKeyWarps][Depth + 1];
    const unsigned warp = threadIdx.x / warpLanes;
    const unsigned warps = blockDim.x / warpLanes;
    const bool isFirstLane = threadIdx.x % warpLanes == 0;
    float highest = acrossLanes(peak, [](float a, float b) { return fmaxf(a, b); });
    if (isFirstLane) {
        peaks[warp] = highest;
    }
    __syncthreads();
    for (unsigned other = 0; other < warps; ++other) {
        highest = fmaxf(highest, peaks[other]);
    }
#pragma unroll
    for (int channel = 0; channel <= Depth; ++channel) {
        const float sum =
            acrossLanes(__expf(peak - highest) * sums[channel], [](float a, float b) { return a + b; });
        if (isFirstLane) {
            parts[warp][channel] = sum;
        }
    }
    __syncthreads();
    if (threadIdx.x < Depth) {
        float sum = 0;
        float total = 0;
        for (unsigned other = 0; other < warps; ++other) {
            sum += parts[other][threadIdx.x];
            total += parts[other][Depth];
        }
        target(x, 0, plane + static_cast<int>(threadIdx.x)) = sum / total;
    }
}

} // namespace

bool denseIfThin(Queue& queue, ConstFloatPlanes source, const Dense& layer, FloatPlanes target) {
    const auto length = static_cast<int>(source.rowStride * source.size.height);
    const int groups = ceilDiv(target.count, thinOutputs);
    // Each group of outputs reads all the inputs again.
    constexpr int mostGroups = 4;
    const bool hasFewOutputs = groups <= mostGroups && !layer.isModerate;
    if (length <= fewTokens || (hasFewOutputs && length <= 4096)) {
        launch(queue, fewTokensKernel, dim3(groups, length / tokensInBlock), dim3(tokensInBlock, inputShares),
               source, layer, target);
    } else if (hasFewOutputs) {
        forEachPixel(queue, FewOutputsStep{source, layer, target}, {length / 4, 1}, groups);
    } else {
        return false;
    }
    return true;
}

bool attendIfThin(Queue& queue, ConstFloatPlanes queries, ConstFloatPlanes keys, ConstFloatPlanes values,
                  int heads, FloatPlanes target) {
    const int depth = queries.count / heads;
    if (queries.size.width > fewTokens || queries.size.height > 1 || depth > 32) {
        return false;
    }
    launch(queue, depth == 16 ? fewQueriesKernel<16> : fewQueriesKernel<32>, dim3(queries.size.width, heads),
           warpLanes * lesser(mostKeyWarps, ceilDiv(keys.size.width, warpLanes)), queries, keys, values,
           target);
    return true;
}

} // namespace daub::cuda
