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

/// A thread has some rows of a column, which lie near the same tiles. Threads may set one mark together,
/// which does no harm.
struct MarkContendersStep {
    static constexpr int rows = 4;
    static_assert(fusedTileSide % rows == 0 && fusedTileMargin % rows == 0);

    Problem problem;
    ConstFloatPlanes shares;
    Planes<std::uint8_t> marks;

    __device__ void operator()(int x, int group, int /*plane*/) const {
        const auto at = [&](const ConstFloatPlanes& planes, int row, int label) {
            return __ldg(&planes(x, lesser(group * rows + row, shares.size.height - 1), label));
        };
        float bars[rows];
#pragma unroll
        for (int row = 0; row < rows; ++row) {
            bars[row] = -contendingLead * at(problem.weight, row, 0);
        }
#pragma unroll 2
        for (int label = 0; label < problem.labels(); ++label) {
#pragma unroll
            for (int row = 0; row < rows; ++row) {
                bars[row] += at(shares, row, label) * at(problem.cost, row, label);
            }
        }
        for (int label = 0; label < problem.labels(); ++label) {
            bool holds = false;
            bool leads = false;
#pragma unroll
            for (int row = 0; row < rows; ++row) {
                const float cost = at(problem.cost, row, label);
                holds |= at(shares, row, label) > contendingShare;
                holds |= cost < bars[row] - bindingLead;
                leads |= cost < bars[row];
            }
            if (holds || leads) {
                markTiles(marks, Tiling{fusedTileSide, fusedTileMargin, 0, 0}, {x, group * rows, 1, 1},
                          holds ? label : problem.labels() + label);
            }
        }
    }
};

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

void CudaBackend::markContenders(const Problem& problem, ConstFloatPlanes shares,
                                 Planes<std::uint8_t> marks) {
    forEachPixel(mQueue, MarkContendersStep{problem, shares, marks},
                 {problem.size().width, ceilDiv(problem.size().height, MarkContendersStep::rows)});
}

LabelAreas CudaBackend::countLabels(ConstLabelPlane labels) {
    LabelAreas areas{};
    const Crew crew(mQueue, {ceilDiv(labels.size.width, LabelChunk::length), labels.size.height});
    auto* counts = mQueue.scratch<unsigned long long>(labelIdCount);
    check(cudaMemsetAsync(counts, 0, sizeof(areas), mQueue.stream()), "clearing counts");
    launch(mQueue, countKernel, crew.blocks, blockThreads, crew, labels, counts);
    copyRow(counts, areas.data(), sizeof(areas));
    return areas;
}

} // namespace daub::cuda
