// HMAX's comparisons of blocks with filters, and the ranges of planes.
#include "cuda/runtime/kernels.h"
#include "cuda/runtime/launch.cuh"
#include "engine/compute/formulas/hmax_jobs.h"

#include <algorithm>
#include <numeric>

namespace daub::cuda {
namespace {

/// Each thread compares a few blocks of a column with one group of filters.
template <Match::Kind Kind>
struct MatchStep {
    static constexpr int rows = 4;
    static constexpr int groupSize = BankView::groupSize;

    ConstFloatPlanes source;
    BankView bank;
    float falloff;
    FloatPlanes target;

    __device__ void operator()(int x, int rowGroup, int group) const {
        int ys[rows];
        for (int row = 0; row < rows; ++row) {
            ys[row] = lesser(rowGroup * rows + row, target.size.height - 1);
        }
        float sums[rows][groupSize] = {};
        float energies[rows] = {};
        const auto* taps = reinterpret_cast<const float4*>(bank.group(group, source.count));
        for (int line = 0; line < source.count * bank.side; ++line) {
            const float* starts[rows];
            for (int row = 0; row < rows; ++row) {
                starts[row] = &source(x, ys[row] + line % bank.side, line / bank.side);
            }
#pragma unroll 4
            for (int i = 0; i < bank.side; ++i) {
                const float4 tap = *taps++;
                const float weights[groupSize] = {tap.x, tap.y, tap.z, tap.w};
                for (int row = 0; row < rows; ++row) {
                    const float value = starts[row][i];
                    energies[row] += value * value;
                    for (int filter = 0; filter < groupSize; ++filter) {
                        const float difference = value - weights[filter];
                        sums[row][filter] +=
                            Kind == Match::Distance ? difference * difference : value * weights[filter];
                    }
                }
            }
        }
#pragma unroll
        for (int index = 0; index < rows * groupSize; ++index) {
            const int row = index / groupSize;
            const int filter = group * groupSize + index % groupSize;
            const float sum = sums[row][index % groupSize];
            if (filter < bank.count && rowGroup * rows + row < target.size.height) {
                target(x, ys[row], filter) = Kind == Match::Distance
                                                 ? expf(fmaxf(-falloff * sum, Match::leastExponent))
                                                 : fabsf(sum) * rsqrtf(hmaxEpsilon + energies[row]);
            }
        }
    }
};

template <Match::Kind Kind>
void matchAs(Queue& queue, ConstFloatPlanes source, const BankView& bank, float falloff, FloatPlanes target) {
    forEachPixel(queue, MatchStep<Kind>{source, bank, falloff, target},
                 {target.size.width, ceilDiv(target.size.height, MatchStep<Kind>::rows)}, bank.groupCount());
}

DAUB_HOST_DEVICE ValueRange merged(ValueRange a, ValueRange b) {
    return {lesser(a.low, b.low), greater(a.high, b.high)};
}

/// The blocks along the grid's x axis share a plane's rows, a warp to a row.
__global__ void rangeKernel(ConstFloatPlanes planes, ValueRange* blockRanges) {
    constexpr int warps = blockThreads / warpLanes;
    __shared__ float lows[warps];
    __shared__ float highs[warps];
    const ConstFloatPlanes plane = planes.slice(static_cast<int>(blockIdx.y));
    ValueRange range{plane(0, 0), plane(0, 0)};
    for (unsigned y = blockIdx.x * warps + threadIdx.y; y < unsigned(plane.size.height);
         y += gridDim.x * warps) {
        const float* row = plane.row(static_cast<int>(y));
#pragma unroll 4
        for (auto x = static_cast<int>(threadIdx.x); x < plane.size.width; x += warpLanes) {
            range = merged(range, {row[x], row[x]});
        }
    }
    for (int offset = warpLanes / 2; offset > 0; offset /= 2) {
        range = merged(range, {__shfl_down_sync(wholeWarp, range.low, offset),
                               __shfl_down_sync(wholeWarp, range.high, offset)});
    }
    if (threadIdx.x == 0) {
        lows[threadIdx.y] = range.low;
        highs[threadIdx.y] = range.high;
    }
    __syncthreads();
    if (threadIdx.x == 0 && threadIdx.y == 0) {
        for (int warp = 1; warp < warps; ++warp) {
            range = merged(range, {lows[warp], highs[warp]});
        }
        blockRanges[blockIdx.y * gridDim.x + blockIdx.x] = range;
    }
}

} // namespace

void CudaBackend::matchFilters(ConstFloatPlanes source, const BankView& bank, Match match,
                               FloatPlanes target) {
    (match.kind == Match::Distance
         ? matchAs<Match::Distance>
         : matchAs<Match::Correlation>)(mQueue, source, bank, match.falloff, target);
}

std::vector<ValueRange> CudaBackend::ranges(ConstFloatPlanes planes) {
    constexpr int capacity = Queue::resultBytes / sizeof(ValueRange);
    constexpr int warps = blockThreads / warpLanes;
    auto* blockRanges = mQueue.results<ValueRange>();
    std::vector<ValueRange> found;
    for (int first = 0; first < planes.count; first += capacity) {
        const int count = std::min(capacity, planes.count - first);
        const int blocks = std::min(capacity / count, ceilDiv(planes.size.height, warps));
        launch(mQueue, rangeKernel, dim3(blocks, count), dim3(warpLanes, warps), planes.slice(first, count),
               blockRanges);
        mQueue.finish();
        for (const ValueRange* part = blockRanges; part < blockRanges + count * blocks; part += blocks) {
            found.push_back(std::accumulate(part, part + blocks, *part, merged));
        }
    }
    return found;
}

} // namespace daub::cuda
