// Matrix products without tensor cores, and the layers that are made of them.
#include "cuda/runtime/kernels.h"
#include "cuda/runtime/launch.cuh"
#include "cuda/runtime/shared_row.cuh"
#include "engine/compute/formulas/dense.h"

namespace daub::cuda {
namespace {

constexpr int blockWarps = blockThreads / warpLanes;
constexpr int mostWarps = 16;

/// A block computes a square of the product, and a thread 4 x 4 of that.
constexpr int productSide = 64;
constexpr int threadSide = 4;
constexpr int innerAtOnce = 16;

/// What one thread fetches for the next step, while the block works on this one.
struct Fetched {
    float weights[threadSide];
    float inputs[threadSide];

    __device__ Fetched(const ConstFloatPlanes& source, const Dense& layer, int outputs, int length,
                       int inner) {
        const int along = static_cast<int>(threadIdx.x) % innerAtOnce;
        const int across = static_cast<int>(threadIdx.x) / innerAtOnce;
#pragma unroll
        for (int part = 0; part < threadSide; ++part) {
            const int output = static_cast<int>(blockIdx.y) * productSide + across + part * innerAtOnce;
            const int x = static_cast<int>(blockIdx.x) * productSide + along + part * innerAtOnce;
            weights[part] = output < outputs && inner + along < source.count
                                ? layer.weights[output * layer.rowStride + inner + along]
                                : 0;
            inputs[part] = x < length && inner + across < source.count ? source(x, 0, inner + across) : 0;
        }
    }
};

__global__ void denseKernel(ConstFloatPlanes source, Dense layer, FloatPlanes target, int length) {
    // The padding spreads the transposing stores over the banks.
    alignas(16) __shared__ float weights[innerAtOnce][productSide + threadSide];
    alignas(16) __shared__ float inputs[innerAtOnce][productSide];
    const int along = static_cast<int>(threadIdx.x) % innerAtOnce;
    const int across = static_cast<int>(threadIdx.x) / innerAtOnce;
    float sums[threadSide][threadSide] = {};
    Fetched next(source, layer, target.count, length, 0);
    for (int inner = 0; inner < source.count; inner += innerAtOnce) {
#pragma unroll
        for (int part = 0; part < threadSide; ++part) {
            weights[along][across + part * innerAtOnce] = next.weights[part];
            inputs[across][along + part * innerAtOnce] = next.inputs[part];
        }
        __syncthreads();
        next = Fetched(source, layer, target.count, length, inner + innerAtOnce);
#pragma unroll
        for (int k = 0; k < innerAtOnce; ++k) {
#pragma unroll
            for (int index = 0; index < threadSide * threadSide; ++index) {
                const int row = index / threadSide;
                const int column = index % threadSide;
                sums[row][column] +=
                    weights[k][across * threadSide + row] * inputs[k][along * threadSide + column];
            }
        }
        __syncthreads();
    }
#pragma unroll
    for (int index = 0; index < threadSide * threadSide; ++index) {
        const int output =
            static_cast<int>(blockIdx.y) * productSide + across * threadSide + index / threadSide;
        const int x = static_cast<int>(blockIdx.x) * productSide + along * threadSide + index % threadSide;
        if (output < target.count && x < length) {
            layer.write(sums[index / threadSide][index % threadSide], output, target(x, 0, output));
        }
    }
}

/// Combines the values of the threads that have the same lane, in a fixed order. All get the result.
template <typename Combine>
__device__ float acrossWarps(float value, Combine combine) {
    __shared__ float parts[mostWarps][warpLanes];
    parts[threadIdx.y][threadIdx.x] = value;
    __syncthreads();
    value = parts[0][threadIdx.x];
    for (unsigned warp = 1; warp < blockDim.y; ++warp) {
        value = combine(value, parts[warp][threadIdx.x]);
    }
    __syncthreads();
    return value;
}

__device__ float sumAcrossWarps(float value) {
    return acrossWarps(value, [](float a, float b) { return a + b; });
}

/// A lane has a pixel, and the warps share out the planes. A thread keeps its first few in registers.
constexpr int heldPlanes = 16;

__global__ void __launch_bounds__(mostWarps* warpLanes)
    layerNormKernel(ConstFloatPlanes source, LayerNorm layer, FloatPlanes target, int length) {
    const auto x = static_cast<int>(blockIdx.x * warpLanes + threadIdx.x);
    const auto first = static_cast<int>(x < length ? threadIdx.y : source.count);
    const auto step = static_cast<int>(blockDim.y);
    float held[heldPlanes];
#pragma unroll
    for (int index = 0; index < heldPlanes; ++index) {
        held[index] = first + index * step < source.count ? source(x, 0, first + index * step) : 0;
    }
    const auto forEachValue = [&](auto visit) {
#pragma unroll
        for (int index = 0; index < heldPlanes; ++index) {
            if (first + index * step < source.count) {
                visit(held[index], first + index * step);
            }
        }
        for (int plane = first + heldPlanes * step; plane < source.count; plane += step) {
            visit(source(x, 0, plane), plane);
        }
    };
    const float share = 1 / static_cast<float>(source.count);
    float sum = 0;
    forEachValue([&](float value, int /*plane*/) { sum += value; });
    const float mean = share * sumAcrossWarps(sum);
    float squares = 0;
    forEachValue([&](float value, int /*plane*/) { squares += (value - mean) * (value - mean); });
    const float scale = 1 / sqrtf(share * sumAcrossWarps(squares) + layer.epsilon);
    forEachValue([&](float value, int plane) {
        target(x, 0, plane) =
            (value - mean) * scale * __ldg(layer.gains + plane) + __ldg(layer.biases + plane);
    });
}

constexpr int keysAtOnce = 4;

/// Shallow heads leave registers for more.
constexpr int attentionWarps(int depth) {
    return depth <= 32 ? mostWarps : blockWarps;
}

/// One query's softmax over the keys that it has seen so far.
template <int Depth>
struct RunningAttention {
    float query[Depth];
    float sums[Depth] = {};
    float peak = -1e30F;
    float total = 0;

    /// Takes this warp's part of a batch. Only the first `count` of that are keys, and the other values are
    /// 0.
    template <typename Batch>
    __device__ void add(const Batch& keys, const Batch& values, int count) {
        const auto part = static_cast<int>(threadIdx.y);
        float weights[keysAtOnce] = {};
#pragma unroll
        for (int channel = 0; channel < Depth; ++channel) {
            const SharedRow<keysAtOnce> row(keys[channel], part);
#pragma unroll
            for (int key = 0; key < keysAtOnce; ++key) {
                weights[key] += query[channel] * row.values[key];
            }
        }
        const float earlierPeak = peak;
#pragma unroll
        for (int key = 0; key < keysAtOnce; ++key) {
            peak = key < count ? fmaxf(peak, weights[key]) : peak;
        }
        const float decay = __expf(earlierPeak - peak);
        total *= decay;
#pragma unroll
        for (int key = 0; key < keysAtOnce; ++key) {
            weights[key] = key < count ? __expf(weights[key] - peak) : 0;
            total += weights[key];
        }
#pragma unroll
        for (int channel = 0; channel < Depth; ++channel) {
            const SharedRow<keysAtOnce> row(values[channel], part);
            sums[channel] *= decay;
#pragma unroll
            for (int key = 0; key < keysAtOnce; ++key) {
                sums[channel] += weights[key] * row.values[key];
            }
        }
    }
};

/// A lane has a query, and the warps share out the keys.
template <int Depth, int Warps = attentionWarps(Depth)>
__global__ void __launch_bounds__(Warps* warpLanes)
    attentionKernel(ConstFloatPlanes queries, ConstFloatPlanes keys, ConstFloatPlanes values,
                    FloatPlanes target) {
    const auto x = static_cast<int>(blockIdx.x * warpLanes + threadIdx.x);
    const auto y = static_cast<int>(blockIdx.y);
    const auto plane = static_cast<int>(blockIdx.z) * Depth;
    RunningAttention<Depth> running;
#pragma unroll
    for (int channel = 0; channel < Depth; ++channel) {
        running.query[channel] =
            queries(lesser(x, queries.size.width - 1), y, plane + channel) / sqrtf(Depth);
    }
    alignas(16) __shared__ float someKeys[Depth][Warps * keysAtOnce];
    alignas(16) __shared__ float someValues[Depth][Warps * keysAtOnce];
    const auto thread = static_cast<int>(threadIdx.y * warpLanes + threadIdx.x);
    const auto batch = static_cast<int>(blockDim.y) * keysAtOnce;
    const int column = thread % batch;
    for (int first = 0; first < keys.size.width; first += batch) {
        const bool isKey = first + column < keys.size.width;
#pragma unroll
        for (int turn = 0; turn < Depth * keysAtOnce / warpLanes; ++turn) {
            const int channel = thread / batch + turn * (warpLanes / keysAtOnce);
            someKeys[channel][column] = isKey ? keys(first + column, y, plane + channel) : 0;
            someValues[channel][column] = isKey ? values(first + column, y, plane + channel) : 0;
        }
        __syncthreads();
        running.add(someKeys, someValues,
                    keys.size.width - first - static_cast<int>(threadIdx.y) * keysAtOnce);
        __syncthreads();
    }
    const float share =
        __expf(running.peak - acrossWarps(running.peak, [](float a, float b) { return fmaxf(a, b); }));
    const float gain = share / sumAcrossWarps(share * running.total);
#pragma unroll
    for (int channel = 0; channel < Depth; ++channel) {
        const float sum = sumAcrossWarps(gain * running.sums[channel]);
        if (threadIdx.y == 0 && x < queries.size.width) {
            target(x, y, plane + channel) = sum;
        }
    }
}

} // namespace

void CudaBackend::applyDense(ConstFloatPlanes source, const Dense& layer, FloatPlanes target) {
    if (denseIfThin(mQueue, source, layer, target) || denseOnTensorCores(mQueue, source, layer, target)) {
        return;
    }
    const auto length = static_cast<int>(source.rowStride * source.size.height);
    launch(mQueue, denseKernel, dim3(ceilDiv(length, productSide), ceilDiv(target.count, productSide)),
           blockThreads, source, layer, target, length);
}

void CudaBackend::normalise(ConstFloatPlanes source, const LayerNorm& layer, FloatPlanes target) {
    const auto length = static_cast<int>(source.rowStride * source.size.height);
    launch(mQueue, layerNormKernel, ceilDiv(length, warpLanes),
           dim3(warpLanes, lesser(mostWarps, ceilDiv(source.count, heldPlanes))), source, layer, target,
           length);
}

void CudaBackend::attend(ConstFloatPlanes queries, ConstFloatPlanes keys, ConstFloatPlanes values, int heads,
                         FloatPlanes target) {
    if (attendIfThin(mQueue, queries, keys, values, heads, target) ||
        attendOnTensorCores(mQueue, queries, keys, values, heads, target)) {
        return;
    }
    const int depth = queries.count / heads;
    const auto kernel = depth == 16   ? attentionKernel<16>
                        : depth == 32 ? attentionKernel<32>
                        : depth == 64 ? attentionKernel<64>
                                      : attentionKernel<96>;
    launch(mQueue, kernel, dim3(ceilDiv(queries.size.width, warpLanes), queries.size.height, heads),
           dim3(warpLanes, lesser(attentionWarps(depth), ceilDiv(keys.size.width, keysAtOnce))), queries,
           keys, values, target);
}

} // namespace daub::cuda
