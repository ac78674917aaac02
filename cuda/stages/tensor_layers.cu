// The networks' 3 x 3 layers on tensor cores. A product's rows are 16 pixels, its columns 8 outputs, and its
// inner axis both halves of 8 inputs.
#include "cuda/runtime/kernels.h"
#include "cuda/runtime/tensor_cores.cuh"
#include "engine/compute/formulas/layer.h"

namespace daub::cuda {
namespace {

constexpr int chunkInputs = 8;
constexpr int pixelsOfProduct = 16;

/// Eight warps, each with `RowCount` rows of 16 pixels, for `BlockCount` blocks of outputs.
template <int RowCount, int BlockCount>
struct LayerTile {
    static constexpr int rows = RowCount;
    static constexpr int blocks = BlockCount;
    static constexpr int width = 2 * pixelsOfProduct;
    static constexpr int height = 4 * rows;
    static constexpr int readWidth = width + 2;
    static constexpr int readArea = readWidth * (height + 2);

    /// What the tile needs of 8 inputs, in shared memory.
    struct Chunk {
        uint4 halves[2][readArea];
        uint2 weights[blocks][NetworkLayer::taps][warpLanes];
    };
};

/// Where a block of threads works.
struct LayerPlace {
    Point corner;
    int label;
    int labels;
    int firstBlock;
};

template <typename Tile>
class ChunkReader {
public:
    __device__ ChunkReader(const LayerInputs& source, const NetworkLayer& layer, const LayerPlace& place)
        : mSource(source), mLayer(layer), mPlace(place), mOwnInputs(source.own.count / place.labels) {
#pragma unroll
        for (int turn = 0; turn < turns; ++turn) {
            const int index = thread() + turn * blockThreads;
            const Point pixel{place.corner.x - 1 + index % Tile::readWidth,
                              place.corner.y - 1 + index / Tile::readWidth};
            mOffsets[turn] = index < Tile::readArea && source.own.size.contains(pixel)
                                 ? pixel.y * static_cast<int>(source.own.rowStride) + pixel.x
                                 : -1;
        }
    }

    __device__ void read(int firstInput, typename Tile::Chunk& chunk) const {
        float values[turns][chunkInputs];
#pragma unroll
        for (int index = 0; index < chunkInputs; ++index) {
            const int input = firstInput + index;
            const float* plane = input < mOwnInputs ? mSource.own.row(0, input * mPlace.labels + mPlace.label)
                                                    : mSource.shared.row(0, input - mOwnInputs);
#pragma unroll
            for (int turn = 0; turn < turns; ++turn) {
                values[turn][index] =
                    input < mLayer.inputs && mOffsets[turn] >= 0 ? __ldg(plane + mOffsets[turn]) : 0;
            }
        }
        readWeights(firstInput, chunk);
#pragma unroll
        for (int turn = 0; turn < turns; ++turn) {
            const float* own = values[turn];
            const SplitPair pairs[] = {
                {own[0], own[1]}, {own[2], own[3]}, {own[4], own[5]}, {own[6], own[7]}};
            if (const int index = thread() + turn * blockThreads; index < Tile::readArea) {
                chunk.halves[0][index] = {pairs[0].high, pairs[1].high, pairs[2].high, pairs[3].high};
                chunk.halves[1][index] = {pairs[0].low, pairs[1].low, pairs[2].low, pairs[3].low};
            }
        }
    }

private:
    static constexpr int turns = ceilDiv(Tile::readArea, blockThreads);

    __device__ static int thread() {
        return static_cast<int>(threadIdx.y * warpLanes + threadIdx.x);
    }

    __device__ void readWeights(int firstInput, typename Tile::Chunk& chunk) const {
        constexpr int taps = NetworkLayer::taps;
        constexpr int warps = blockThreads / warpLanes;
        const auto lane = static_cast<int>(threadIdx.x);
#pragma unroll
        for (int first = 0; first < Tile::blocks * taps; first += warps) {
            const int index = lesser(first + static_cast<int>(threadIdx.y), Tile::blocks * taps - 1);
            const auto weightOf = [&](int input) {
                const float* block = mLayer.block(mPlace.firstBlock + index / taps);
                return input < mLayer.inputs
                           ? __ldg(block + (1 + input * taps + index % taps) * NetworkLayer::blockSize +
                                   lane / 4)
                           : 0;
            };
            const SplitPair pair(weightOf(firstInput + lane % 4 * 2),
                                 weightOf(firstInput + lane % 4 * 2 + 1));
            if (first + static_cast<int>(threadIdx.y) == index) {
                chunk.weights[index / taps][index % taps][lane] = {pair.high, pair.low};
            }
        }
    }

    const LayerInputs& mSource;
    const NetworkLayer& mLayer;
    LayerPlace mPlace;
    int mOwnInputs;
    int mOffsets[turns]; ///< Negative outside the grid.
};

/// A warp's sums, whose corner lies there in the tile.
template <typename Tile>
struct WarpSums {
    Point corner;
    Sums at[Tile::rows][Tile::blocks] = {};

    /// Each row that is loaded serves the three that lie round it.
    __device__ void add(const typename Tile::Chunk& chunk) {
        const auto lane = static_cast<int>(threadIdx.x);
        const uint4* own = &chunk.halves[lane / 16][corner.y * Tile::readWidth + corner.x + lane % 16];
#pragma unroll
        for (int dx = 0; dx < 3; ++dx) {
            uint2 weights[3][Tile::blocks];
#pragma unroll
            for (int index = 0; index < 3 * Tile::blocks; ++index) {
                weights[index % 3][index / 3] = chunk.weights[index / 3][index % 3 * 3 + dx][lane];
            }
#pragma unroll
            for (int row = 0; row < Tile::rows + 2; ++row) {
                unsigned pixels[4] = {};
                loadMatrices<false>(own + row * Tile::readWidth + dx, pixels);
#pragma unroll
                for (int index = 0; index < 3 * Tile::blocks; ++index) {
                    if (const int dy = index % 3; row >= dy && row - dy < Tile::rows) {
                        at[row - dy][index / 3].addNarrow(pixels, weights[dy][index / 3]);
                    }
                }
            }
        }
    }

    __device__ void write(const NetworkLayer& layer, const LayerPlace& place, const Channels& target) {
        const auto lane = static_cast<int>(threadIdx.x);
        const auto forEachResult = [&](auto visit) {
#pragma unroll
            for (int index = 0; index < 2 * Tile::blocks; ++index) {
                const int block = place.firstBlock + index / 2;
                const int output = lane % 4 * 2 + index % 2;
                const float bias = __ldg(layer.block(block) + output);
                const Point first{place.corner.x + corner.x + lane / 4, place.corner.y + corner.y};
                float* results =
                    &target(first.x, first.y, block * NetworkLayer::blockSize + output, place.label);
#pragma unroll
                for (int pixel = 0; pixel < 2 * Tile::rows; ++pixel) {
                    if (block * NetworkLayer::blockSize + output < layer.wanted &&
                        target.planes.size.contains({first.x + pixel % 2 * 8, first.y + pixel / 2})) {
                        visit(at[pixel / 2][index / 2].at[pixel % 2 * 2 + index % 2], bias,
                              results[pixel / 2 * target.planes.rowStride + pixel % 2 * 8]);
                    }
                }
            }
        };
        // All is read before anything is written, so that the reads need not wait for each other.
        if (layer.output == LayerOutput::AddedToTarget) {
            forEachResult([](float& sum, float /*bias*/, const float& result) { sum += result; });
        }
        const float least = layer.output == LayerOutput::Rectified ? 0 : -INFINITY;
        forEachResult([least](float sum, float bias, float& result) { result = fmaxf(sum + bias, least); });
    }
};

/// Shared memory has room for `depth` chunks. The order of the sums depends neither on that nor on the tile.
template <typename Tile>
__global__ void __launch_bounds__(blockThreads, 3)
    tensorLayerKernel(const __grid_constant__ LayerInputs source, const __grid_constant__ NetworkLayer layer,
                      Channels target, int depth) {
    extern __shared__ uint4 sharedWords[];
    auto* chunks = reinterpret_cast<typename Tile::Chunk*>(sharedWords);
    const int groups = layer.outputs / (NetworkLayer::blockSize * Tile::blocks);
    const int tile = static_cast<int>(blockIdx.x) / groups;
    const int across = ceilDiv(target.planes.size.width, Tile::width);
    const LayerPlace place{{tile % across * Tile::width, tile / across * Tile::height},
                           static_cast<int>(blockIdx.y),
                           target.labels,
                           static_cast<int>(blockIdx.x) % groups * Tile::blocks};
    const ChunkReader<Tile> reader(source, layer, place);
    const auto warp = static_cast<int>(threadIdx.y);
    WarpSums<Tile> sums{{warp % 2 * pixelsOfProduct, warp / 2 * Tile::rows}};
    for (int first = 0; first < layer.inputs; first += depth * chunkInputs) {
        const int count = lesser(depth, ceilDiv(layer.inputs - first, chunkInputs));
#pragma unroll(Tile::rows == 1 ? 4 : 1)
        for (int chunk = 0; chunk < count; ++chunk) {
            reader.read(first + chunk * chunkInputs, chunks[chunk]);
        }
        __syncthreads();
        for (int chunk = 0; chunk < count; ++chunk) {
            sums.add(chunks[chunk]);
        }
        __syncthreads();
    }
    sums.write(layer, place, target);
}

template <typename Tile>
dim3 gridFor(const NetworkLayer& layer, const Channels& target) {
    const Size size = target.planes.size;
    return dim3(ceilDiv(size.width, Tile::width) * ceilDiv(size.height, Tile::height) *
                    (layer.outputs / (NetworkLayer::blockSize * Tile::blocks)),
                target.labels);
}

/// Takes as many inputs at once as leave room for the blocks that a multiprocessor should run together.
template <typename Tile>
void launchLayer(Queue& queue, const LayerInputs& source, const NetworkLayer& layer, const Channels& target) {
    [[maybe_unused]] static const bool isAllowed = [] {
        check(cudaFuncSetAttribute(tensorLayerKernel<Tile>, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                   deviceLimits().sharedBytesOfBlock),
              "granting shared memory");
        return true;
    }();
    const GpuLimits& limits = queue.limits();
    const dim3 grid = gridFor<Tile>(layer, target);
    const int together = lesser(3, ceilDiv(static_cast<int>(grid.x * grid.y), limits.multiprocessors));
    constexpr int reservedBytes = 1 << 10;
    constexpr int chunkBytes = sizeof(typename Tile::Chunk);
    const int room =
        lesser(limits.sharedBytesOfBlock, limits.sharedBytesOfMultiprocessor / together - reservedBytes);
    const int depth = clamped(room / chunkBytes, 1, ceilDiv(layer.inputs, chunkInputs));
    launchSharing(queue, tensorLayerKernel<Tile>, grid, dim3(warpLanes, blockThreads / warpLanes),
                  depth * chunkBytes, source, layer, target, depth);
}

} // namespace

bool layerOnTensorCores(Queue& queue, const LayerInputs& source, const NetworkLayer& layer,
                        FloatPlanes target) {
    using Small = LayerTile<1, 1>;
    using Tall = LayerTile<4, 1>;
    using Deep = LayerTile<4, 2>;
    static const bool isBuilt = usesTensorCores(tensorLayerKernel<Small>);
    if (!isBuilt) {
        return false;
    }
    const Channels channels{target, target.count / layer.outputs};
    const auto fillsTheGpu = [&](dim3 grid) {
        return static_cast<int>(grid.x * grid.y) >= queue.multiprocessors() * 3 / 4;
    };
    if (layer.outputs % (Deep::blocks * NetworkLayer::blockSize) == 0 &&
        fillsTheGpu(gridFor<Deep>(layer, channels))) {
        launchLayer<Deep>(queue, source, layer, channels);
    } else if (fillsTheGpu(gridFor<Tall>(layer, channels))) {
        launchLayer<Tall>(queue, source, layer, channels);
    } else {
        launchLayer<Small>(queue, source, layer, channels);
    }
    return true;
}

} // namespace daub::cuda
