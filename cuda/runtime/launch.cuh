// The ways that kernels are started.
#pragma once

#include "cuda/runtime/queue.h"
#include "engine/compute/formulas/distance.h"

#include <cuda_runtime.h>

namespace daub::cuda {

constexpr int warpLanes = 32;
constexpr unsigned wholeWarp = 0xFFFFFFFF;
constexpr int blockThreads = 256;
/// A kernel must ask for more shared memory than this.
constexpr int usualSharedBytes = 48 << 10;

/// With that much dynamic shared memory for each block.
template <typename... Parameters, typename... Arguments>
void launchSharing(Queue& queue, void (*kernel)(Parameters...), dim3 grid, dim3 block, int sharedBytes,
                   const Arguments&... arguments) {
    if (sharedBytes > queue.limits().sharedBytesOfBlock) {
        throw backendError("a kernel needs more shared memory than the GPU has");
    }
    cudaLaunchConfig_t config{};
    config.gridDim = grid;
    config.blockDim = block;
    config.dynamicSmemBytes = sharedBytes;
    config.stream = queue.stream();
    check(cudaLaunchKernelEx(&config, kernel, arguments...), "launching a kernel");
}

template <typename... Parameters, typename... Arguments>
void launch(Queue& queue, void (*kernel)(Parameters...), dim3 grid, dim3 block,
            const Arguments&... arguments) {
    launchSharing(queue, kernel, grid, block, 0, arguments...);
}

/// Blocks are numbered along the grid's x axis alone, the only one long enough for any image.
template <typename Step>
__global__ void pixelKernel(const __grid_constant__ Step step, Size extent, unsigned blocksAcross,
                            int firstPlane) {
    const auto x = static_cast<int>(blockIdx.x % blocksAcross * blockDim.x + threadIdx.x);
    const auto y = static_cast<int>(blockIdx.x / blocksAcross * blockDim.y + threadIdx.y);
    if (x < extent.width && y < extent.height) {
        step(x, y, firstPlane + static_cast<int>(blockIdx.y));
    }
}

/// Calls `step(x, y, plane)` with a thread for each.
template <typename Step>
void forEachPixel(Queue& queue, const Step& step, Size extent, int planes = 1) {
    Size block{warpLanes, lesser(extent.height, blockThreads / warpLanes)};
    // A flat extent gets wider blocks, as long as each multiprocessor still has several.
    while (2 * block.area() <= blockThreads && 2 * block.width <= extent.width &&
           extent.area() * planes >= 8 * block.area() * queue.multiprocessors()) {
        block.width *= 2;
    }
    const unsigned across = ceilDiv(extent.width, block.width);
    constexpr int tallestGrid = 65535;
    for (int first = 0; first < planes; first += tallestGrid) {
        const dim3 grid(across * ceilDiv(extent.height, block.height), lesser(planes - first, tallestGrid));
        launch(queue, pixelKernel<Step>, grid, dim3(block.width, block.height), step, extent, across, first);
    }
}

/// A fixed set of threads that share out the pixels, each with working space of its own.
struct Crew {
    static constexpr int mostBlocks = 1024;

    Size extent;
    int blocks;
    float* workspace = nullptr;
    unsigned begin = 0; ///< The pixels of this turn, in reading order.
    unsigned end;

    /// Work on a pixel grows with its workspace, and a launch that runs for seconds meets a display's
    /// watchdog. So a turn has only as many pixels as would fit in the greatest workspace together.
    Crew(Queue& queue, Size pixels, int floatsPerThread = 0) : extent(pixels), end(pixels.area()) {
        constexpr std::size_t mostFloats = 1 << 24;
        const std::size_t perBlock = static_cast<std::size_t>(floatsPerThread) * blockThreads;
        const std::size_t affordable = perBlock > 0 ? mostFloats / perBlock : mostBlocks;
        blocks = static_cast<int>(
            clamped<std::size_t>(lesser(pixels.area() / blockThreads, affordable), 1, mostBlocks));
        if (perBlock > 0) {
            workspace = queue.scratch<float>(perBlock * blocks);
            end = lesser<std::size_t>(end, greater<std::size_t>(affordable, 1) * blockThreads);
        }
    }

    /// Moves on to the pixels of the next launch; false if none are left. Without workspace, one turn has
    /// all.
    bool nextTurn() {
        const unsigned length = end - begin;
        begin = end;
        end = lesser<std::size_t>(std::size_t{end} + length, extent.area());
        return begin < end;
    }

    /// Calls `visit(x, y, workspace)` for this thread's pixels.
    template <typename Visit>
    __device__ void share(Visit visit) const {
        const unsigned threads = blocks * blockThreads;
        const unsigned thread = blockIdx.x * blockThreads + threadIdx.x;
        const unsigned width = extent.width;
        for (unsigned index = begin + thread; index < end; index += threads) {
            visit(static_cast<int>(index % width), static_cast<int>(index / width),
                  Strided<float>{workspace + thread, threads});
        }
    }
};

/// Combines the values of each group of `Lanes` neighbours in a fixed order. All of them get the result.
template <int Lanes = warpLanes, typename Combine>
__device__ float acrossLanes(float value, Combine combine) {
#pragma unroll
    for (int offset = Lanes / 2; offset > 0; offset /= 2) {
        value = combine(value, __shfl_xor_sync(wholeWarp, value, offset));
    }
    return value;
}

/// Sums over a block in a fixed order. Only thread 0 gets the result.
__device__ inline double blockSum(double value) {
    __shared__ double warpSums[blockThreads / warpLanes];
    for (int offset = warpLanes / 2; offset > 0; offset /= 2) {
        value += __shfl_down_sync(wholeWarp, value, offset);
    }
    if (threadIdx.x % warpLanes == 0) {
        warpSums[threadIdx.x / warpLanes] = value;
    }
    __syncthreads();
    for (int warp = 1; threadIdx.x == 0 && warp < blockThreads / warpLanes; ++warp) {
        value += warpSums[warp];
    }
    __syncthreads();
    return value;
}

} // namespace daub::cuda
