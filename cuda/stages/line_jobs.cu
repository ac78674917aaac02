#include "cuda/stages/line_jobs.h"

#include "cuda/runtime/launch.cuh"

namespace daub::cuda {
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

/// A thread has a column of a tile.
struct DropOutsidersStep {
    DropOutsidersJob job;

    __device__ void operator()(int x, int row, int label) const {
        job.drop(job.marks(x / job.side, row, label), {x, row * job.side, 1, job.side}, label);
    }
};

} // namespace

void launchJob(Queue& queue, const ExtendPathsJob& job, Size extent, int planes) {
    launch(queue, pathsKernel, dim3(ceilDiv(extent.width, linesInBlock), planes),
           dim3(warpLanes, linesInBlock), job, extent.width);
}

void launchJob(Queue& queue, const RowMeanJob& job, Size extent, int /*planes*/) {
    launch(queue, rowMeanKernel, extent.width, blockThreads, job);
}

void launchJob(Queue& queue, const DropOutsidersJob& job, Size /*extent*/, int planes) {
    forEachPixel(queue, DropOutsidersStep{job}, {job.shares.size.width, job.marks.size.height}, planes);
}

} // namespace daub::cuda
