// Runs the shared per-pixel jobs.
#include "cuda/runtime/kernels.h"
#include "cuda/runtime/launch.cuh"
#include "engine/compute/job_list.h"

namespace daub::cuda {

template <typename Step>
void launchJob(Queue& queue, const void* step, Size extent, int planes) {
    forEachPixel(queue, *static_cast<const Step*>(step), extent, planes);
}

namespace {

constexpr int linesInBlock = 4;

/// The paths along one line, one way. A lane has a pixel, and takes in what ever longer stretches before it
/// offer.
__device__ void sweepAsWarp(float* lengths, const float* costs, std::ptrdiff_t stride, int steps) {
    constexpr int ahead = 4;
    const auto lane = static_cast<int>(threadIdx.x);
    float carried = lengths[0];
    for (int first = 0; first < steps; first += ahead * warpLanes) {
        float known[ahead];
        float prices[ahead];
#pragma unroll
        for (int turn = 0; turn < ahead; ++turn) {
            const int step = first + turn * warpLanes + lane;
            known[turn] = step < steps ? lengths[(step + 1) * stride] : 0;
            prices[turn] = step < steps ? costs[step * stride] : 0;
        }
#pragma unroll
        for (int turn = 0; turn < ahead; ++turn) {
#pragma unroll
            for (int offset = 1; offset < warpLanes; offset *= 2) {
                const float earlier = __shfl_up_sync(wholeWarp, known[turn], offset);
                const float price = __shfl_up_sync(wholeWarp, prices[turn], offset);
                if (lane >= offset) {
                    known[turn] = fminf(known[turn], earlier + prices[turn]);
                    prices[turn] += price;
                }
            }
            const float length = fminf(known[turn], carried + prices[turn]);
            carried = __shfl_sync(wholeWarp, length, warpLanes - 1);
            if (const int step = first + turn * warpLanes + lane; step < steps) {
                lengths[(step + 1) * stride] = length;
            }
        }
    }
    __syncwarp();
}

__global__ void pathsKernel(ExtendPathsJob job, int lines) {
    if (const auto line = static_cast<int>(blockIdx.x * linesInBlock + threadIdx.y); line < lines) {
        job.extend(line, static_cast<int>(blockIdx.y), sweepAsWarp);
    }
}

__global__ void rowMeanKernel(RowMeanJob job) {
    const auto plane = static_cast<int>(blockIdx.x);
    double sum = 0;
    for (auto x = static_cast<int>(threadIdx.x); x < job.rows.size.width; x += blockThreads) {
        sum += job.rows(x, 0, plane);
    }
    sum = blockSum(sum);
    if (threadIdx.x == 0) {
        job.means[plane] = static_cast<float>(sum / job.rows.size.width);
    }
}

} // namespace

// These jobs have too few lines for one thread each to be quick.
template <>
void launchJob<ExtendPathsJob>(Queue& queue, const void* step, Size extent, int planes) {
    launch(queue, pathsKernel, dim3(ceilDiv(extent.width, linesInBlock), planes),
           dim3(warpLanes, linesInBlock), *static_cast<const ExtendPathsJob*>(step), extent.width);
}

template <>
void launchJob<RowMeanJob>(Queue& queue, const void* step, Size extent, int /*planes*/) {
    launch(queue, rowMeanKernel, extent.width, blockThreads, *static_cast<const RowMeanJob*>(step));
}

void CudaBackend::run(const Job& job, Size extent, int planes) {
#define DAUB_LAUNCHER_OF(Step) launchJob<Step>,
    static constexpr decltype(&launchJob<HalveJob>) launchers[] = {DAUB_FOR_EACH_JOB(DAUB_LAUNCHER_OF)};
    launchers[job.number](mQueue, job.step, extent, planes);
}

} // namespace daub::cuda
