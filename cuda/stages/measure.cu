// Sums over the whole grid: the energy, the gap and the labels' areas.
#include "cuda/runtime/kernels.h"
#include "cuda/runtime/launch.cuh"
#include "engine/compute/formulas/energy.h"

namespace daub::cuda {
namespace {

static_assert(Crew::mostBlocks * sizeof(Energies) <= Queue::resultBytes);

__global__ void energyKernel(Crew crew, Problem problem, ConstState state, Energies* blockSums) {
    Energies sum;
    crew.share([&](int x, int y, Strided<float> workspace) {
        sum += pixelEnergies(problem, state, x, y, workspace);
    });
    sum = {blockSum(sum.primal), blockSum(sum.gap)};
    if (threadIdx.x == 0) {
        if (crew.begin > 0) {
            sum += blockSums[blockIdx.x];
        }
        blockSums[blockIdx.x] = sum;
    }
}

struct alignas(16) LabelChunk {
    static constexpr int length = 16;
    LabelId ids[length];
};

/// The crew shares out chunks, and each thread adds to the counts only when its label changes.
__global__ void countKernel(Crew crew, ConstLabelPlane labels, unsigned long long* areas) {
    static_assert(blockThreads == labelIdCount);
    __shared__ unsigned counts[labelIdCount];
    counts[threadIdx.x] = 0;
    __syncthreads();
    LabelId current = unpainted;
    unsigned length = 0;
    crew.share([&](int index, int y, Strided<float> /*workspace*/) {
        const LabelChunk chunk = reinterpret_cast<const LabelChunk*>(labels.row(y))[index];
        const int valid = labels.size.width - index * LabelChunk::length;
#pragma unroll
        for (int i = 0; i < LabelChunk::length; ++i) {
            if (i < valid && chunk.ids[i] != current) {
                atomicAdd(&counts[current], length);
                current = chunk.ids[i];
                length = 0;
            }
            length += i < valid ? 1 : 0;
        }
    });
    atomicAdd(&counts[current], length);
    __syncthreads();
    if (counts[threadIdx.x] != 0) {
        atomicAdd(&areas[threadIdx.x], static_cast<unsigned long long>(counts[threadIdx.x]));
    }
}

} // namespace

Energies CudaBackend::measure(const Problem& problem, ConstState state) {
    Crew crew(mQueue, problem.size(), pairwiseWorkspace(problem));
    auto* blockSums = mQueue.results<Energies>();
    do {
        launch(mQueue, energyKernel, crew.blocks, blockThreads, crew, problem, state, blockSums);
    } while (crew.nextTurn());
    mQueue.finish();
    Energies sum;
    for (int block = 0; block < crew.blocks; ++block) {
        sum += blockSums[block];
    }
    return sum;
}

LabelAreas CudaBackend::countLabels(ConstLabelPlane labels) {
    LabelAreas areas{};
    const Crew crew(mQueue, {ceilDiv(labels.size.width, LabelChunk::length), labels.size.height});
    auto* counts = mQueue.scratch<unsigned long long>(labelIdCount);
    check(cudaMemsetAsync(counts, 0, sizeof(areas), mQueue.stream()), "clearing counts");
    launch(mQueue, countKernel, crew.blocks, blockThreads, crew, labels, counts);
    check(cudaMemcpyAsync(areas.data(), counts, sizeof(areas), cudaMemcpyDeviceToHost, mQueue.stream()),
          "downloading counts");
    mQueue.finish();
    return areas;
}

} // namespace daub::cuda
