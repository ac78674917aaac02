// Dense layers and attention on tensor cores.
#include "cuda/runtime/kernels.h"
#include "cuda/runtime/tensor_cores.cuh"
#include "engine/compute/formulas/dense.h"

namespace daub::cuda {
namespace {

/// A block computes a square of the product, and each of its four warps a quarter of that.
constexpr int squareSide = 64;
constexpr int squareWarps = 4;

__global__ void __launch_bounds__(squareWarps* warpLanes)
    tensorDenseKernel(ConstFloatPlanes source, Dense layer, FloatPlanes target, int length) {
    __shared__ SplitTile<squareSide, squareSide> weights;
    __shared__ SplitTile<squareSide, squareSide> inputs;
    const auto lane = static_cast<int>(threadIdx.x);
    const auto warp = static_cast<int>(threadIdx.y);
    const int firstX = static_cast<int>(blockIdx.x) * squareSide;
    const int firstOutput = static_cast<int>(blockIdx.y) * squareSide;

    // Each thread fetches its part of the next step while the block works on this one.
    constexpr int quads = 8;
    const int column = lane % 16 * 4;
    const auto rowOf = [&](int quad) { return quad * 8 + warp * 2 + lane / 16; };
    Quad nextWeights[quads];
    Quad nextInputs[quads];
    const auto fetch = [&](int inner) {
#pragma unroll
        for (int quad = 0; quad < quads; ++quad) {
            const int output = lesser(firstOutput + rowOf(quad), target.count - 1);
            const int input = inner + rowOf(quad);
            nextWeights[quad] = {layer.weights + output * layer.rowStride, inner + column, source.count};
            nextInputs[quad] = {source.row(0, lesser(input, source.count - 1)), firstX + column, length,
                                input < source.count};
        }
    };
    const int ownOutput = warp / 2 * 32;
    const int ownX = warp % 2 * 32;
    Sums sums[2][4];
    fetch(0);
    for (int inner = 0; inner < source.count; inner += squareSide) {
#pragma unroll
        for (int quad = 0; quad < quads; ++quad) {
            weights.store(rowOf(quad), column, nextWeights[quad].values());
            inputs.store(rowOf(quad), column, nextInputs[quad].values());
        }
        __syncthreads();
        if (inner + squareSide < source.count) {
            fetch(inner + squareSide);
        }
#pragma unroll
        for (int k = 0; k < squareSide; k += 16) {
            const Fragment left[] = {weights.load<false>(ownOutput, k),
                                     weights.load<false>(ownOutput + 16, k)};
            const Fragment right[] = {inputs.load<true>(k, ownX), inputs.load<true>(k, ownX + 16)};
#pragma unroll
            for (int index = 0; index < 8; ++index) {
                sums[index / 4][index % 4].add(left[index / 4], right[index % 4 / 2], index % 2 * 2,
                                               index % 2 * 2 + 1);
            }
        }
        __syncthreads();
    }
    // All is read before anything is written, so that the reads need not wait for each other.
    const auto outputOf = [&](int row) { return firstOutput + ownOutput + row * 8 + lane / 4; };
    const auto xOf = [&](int eight) { return firstX + ownX + eight * 8 + lane % 4 * 2; };
    float biases[4];
    float gains[4];
    float2 before[4][4] = {};
#pragma unroll
    for (int row = 0; row < 4; ++row) {
        biases[row] = layer.biasOf(lesser(outputOf(row), target.count - 1));
        gains[row] = layer.gainOf(lesser(outputOf(row), target.count - 1));
    }
    if (layer.output == DenseOutput::AddedToTarget) {
#pragma unroll
        for (int index = 0; index < 16; ++index) {
            before[index / 4][index % 4] = *reinterpret_cast<const float2*>(&target(
                lesser(xOf(index % 4), length - 2), 0, lesser(outputOf(index / 4), target.count - 1)));
        }
    }
#pragma unroll
    for (int index = 0; index < 16; ++index) {
        const int row = index / 4;
        const auto finish = [&](int part, float held) {
            return layer.activated((sums[row / 2][index % 4].at[row % 2 * 2 + part] + biases[row]) *
                                   gains[row]) +
                   held;
        };
        const float2 result{finish(0, before[row][index % 4].x), finish(1, before[row][index % 4].y)};
        if (outputOf(row) < target.count && xOf(index % 4) < length) {
            *reinterpret_cast<float2*>(&target(xOf(index % 4), 0, outputOf(row))) = result;
        }
    }
}

constexpr int queriesInWarp = 16;
constexpr int keysInBatch = 32;
constexpr int lanesInRow = 4;

/// A warp has 16 queries, and keeps their softmax up to date as the keys pass in batches.
template <int Depth, int Warps>
__global__ void __launch_bounds__(Warps* warpLanes)
    tensorAttentionKernel(ConstFloatPlanes queries, ConstFloatPlanes keys, ConstFloatPlanes values,
                          FloatPlanes target) {
    __shared__ SplitTile<Depth, keysInBatch> someKeys;
    __shared__ SplitTile<Depth, keysInBatch> someValues;
    const auto lane = static_cast<int>(threadIdx.x);
    const auto y = static_cast<int>(blockIdx.y);
    const auto plane = static_cast<int>(blockIdx.z) * Depth;
    const auto upperX = static_cast<int>(blockIdx.x * blockDim.y + threadIdx.y) * queriesInWarp + lane / 4;
    const int pair = lane % 4 * 2;

    Fragment query[Depth / 16];
#pragma unroll
    for (int index = 0; index < Depth / 4; ++index) {
        const int x = lesser(upperX + index % 2 * 8, queries.size.width - 1);
        const int channel = plane + index / 2 * 8 + pair;
        query[index / 4].set(index % 4, {queries(x, y, channel), queries(x, y, channel + 1)});
    }
    const float gain = 1 / sqrtf(Depth);
    Sums mixed[Depth / 8];
    float peaks[2] = {-1e30F, -1e30F};
    float totals[2] = {};
    constexpr int quads = Depth / 4 / Warps;
    const int column = lane % 8 * 4;
    const auto channelOf = [&](int quad) {
        return (quad * Warps + static_cast<int>(threadIdx.y)) * 4 + lane / 8;
    };
    Quad nextKeys[quads];
    Quad nextValues[quads];
    const auto fetch = [&](int first) {
#pragma unroll
        for (int quad = 0; quad < quads; ++quad) {
            nextKeys[quad] = {keys.row(y, plane + channelOf(quad)), first + column, keys.size.width};
            nextValues[quad] = {values.row(y, plane + channelOf(quad)), first + column, keys.size.width};
        }
    };
    fetch(0);
    for (int first = 0; first < keys.size.width; first += keysInBatch) {
#pragma unroll
        for (int quad = 0; quad < quads; ++quad) {
            someKeys.store(channelOf(quad), column, nextKeys[quad].values());
            someValues.store(channelOf(quad), column, nextValues[quad].values());
        }
        __syncthreads();
        fetch(first + keysInBatch);
        Sums scores[keysInBatch / 8];
#pragma unroll
        for (int index = 0; index < Depth / 8; ++index) {
            const Fragment some = someKeys.template load<true>(index / 2 * 16, index % 2 * 16);
            scores[index % 2 * 2].add(query[index / 2], some, 0, 1);
            scores[index % 2 * 2 + 1].add(query[index / 2], some, 2, 3);
        }
        Fragment shares[keysInBatch / 16];
#pragma unroll
        for (int row = 0; row < 2; ++row) {
            float own[keysInBatch / 4];
            float peak = peaks[row];
#pragma unroll
            for (int index = 0; index < keysInBatch / 4; ++index) {
                const bool isKey = first + index / 2 * 8 + pair + index % 2 < keys.size.width;
                own[index] = isKey ? gain * scores[index / 2].at[2 * row + index % 2] : -1e30F;
                peak = fmaxf(peak, own[index]);
            }
            peak = acrossLanes<lanesInRow>(peak, [](float a, float b) { return fmaxf(a, b); });
            const float decay = __expf(peaks[row] - peak);
            peaks[row] = peak;
            totals[row] *= decay;
#pragma unroll
            for (Sums& sums : mixed) {
                sums.at[2 * row] *= decay;
                sums.at[2 * row + 1] *= decay;
            }
#pragma unroll
            for (int eight = 0; eight < keysInBatch / 8; ++eight) {
                const float left = __expf(own[2 * eight] - peak);
                const float right = __expf(own[2 * eight + 1] - peak);
                totals[row] += left + right;
                shares[eight / 2].set(eight % 2 * 2 + row, {left, right});
            }
        }
#pragma unroll
        for (int index = 0; index < Depth / 8; ++index) {
            const Fragment some = someValues.template load<false>(index / 2 * 16, index % 2 * 16);
            mixed[index / 2 * 2].add(shares[index % 2], some, 0, 2);
            mixed[index / 2 * 2 + 1].add(shares[index % 2], some, 1, 3);
        }
        __syncthreads();
    }
#pragma unroll
    for (int row = 0; row < 2; ++row) {
        const float share = 1 / acrossLanes<lanesInRow>(totals[row], [](float a, float b) { return a + b; });
#pragma unroll
        for (int index = 0; index < Depth / 4; ++index) {
            if (upperX + 8 * row < queries.size.width) {
                target(upperX + 8 * row, y, plane + index / 2 * 8 + pair + index % 2) =
                    share * mixed[index / 2].at[2 * row + index % 2];
            }
        }
    }
}

} // namespace

bool denseOnTensorCores(Queue& queue, ConstFloatPlanes source, const Dense& layer, FloatPlanes target) {
    static const bool isBuilt = usesTensorCores(tensorDenseKernel);
    const bool isAligned =
        layer.rowStride % 4 == 0 && reinterpret_cast<std::uintptr_t>(layer.weights) % sizeof(float4) == 0;
    if (!isBuilt || !layer.isModerate || !isAligned) {
        return false;
    }
    const auto length = static_cast<int>(source.rowStride * source.size.height);
    launch(queue, tensorDenseKernel, dim3(ceilDiv(length, squareSide), ceilDiv(target.count, squareSide)),
           dim3(warpLanes, squareWarps), source, layer, target, length);
    return true;
}

bool attendOnTensorCores(Queue& queue, ConstFloatPlanes queries, ConstFloatPlanes keys,
                         ConstFloatPlanes values, int heads, FloatPlanes target) {
    static const bool isBuilt = usesTensorCores(tensorDenseKernel);
    const int depth = queries.count / heads;
    if (!isBuilt || depth < 64) {
        return false;
    }
    // More warps share the work of splitting the keys, as long as that leaves no multiprocessor idle.
    const int largeBlocks = queries.size.width / (8 * queriesInWarp) * queries.size.height * heads;
    const int warps = depth == 96 && 4 * largeBlocks >= 3 * queue.multiprocessors() ? 8 : 4;
    launch(queue,
           depth == 64  ? tensorAttentionKernel<64, 4>
           : warps == 4 ? tensorAttentionKernel<96, 4>
                        : tensorAttentionKernel<96, 8>,
           dim3(ceilDiv(queries.size.width, warps * queriesInWarp), queries.size.height, heads),
           dim3(warpLanes, warps), queries, keys, values, target);
    return true;
}

} // namespace daub::cuda
