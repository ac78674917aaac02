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
    int ownInputs;
    int firstBlock;
};

template <typename Tile>
class ChunkReader {
public:
    __device__ ChunkReader(const LayerInputs& source, const NetworkLayer& layer, const LayerPlace& place)
        : mSource(source), mLayer(layer), mPlace(place), mNextPlane(source.own.row(0, place.label)) {
#pragma unroll
        for (int turn = 0; turn < turns; ++turn) {
            const unsigned index = thread() + turn * blockThreads;
            const Point pixel{place.corner.x - 1 + static_cast<int>(index % Tile::readWidth),
                              place.corner.y - 1 + static_cast<int>(index / Tile::readWidth)};
            mIsInside[turn] = index < Tile::readArea && source.own.size.contains(pixel);
            mOffsets[turn] = pixel.y * static_cast<int>(source.own.rowStride) + pixel.x;
        }
    }

    /// Chunks must be read in their order.
    __device__ void read(int firstInput, typename Tile::Chunk& chunk) {
        float values[turns][chunkInputs] = {};
        if (firstInput + chunkInputs <= mPlace.ownInputs) {
            const std::ptrdiff_t apart = mPlace.labels * mSource.own.planeStride;
#pragma unroll
            for (int turn = 0; turn < turns; ++turn) {
                if (mIsInside[turn]) {
                    const float* value = mNextPlane + mOffsets[turn];
#pragma unroll
                    for (int index = 0; index < chunkInputs; ++index, value += apart) {
                        values[turn][index] = __ldg(value);
                    }
                }
            }
            mNextPlane += chunkInputs * apart;
        } else {
            readLast(firstInput, values);
        }
        readWeights(firstInput, chunk);
#pragma unroll
        for (int turn = 0; turn < turns; ++turn) {
            if (const unsigned index = thread() + turn * blockThreads; index < Tile::readArea) {
                const float* own = values[turn];
                const SplitPair pairs[] = {
                    {own[0], own[1]}, {own[2], own[3]}, {own[4], own[5]}, {own[6], own[7]}};
                chunk.halves[0][index] = {pairs[0].high, pairs[1].high, pairs[2].high, pairs[3].high};
                chunk.halves[1][index] = {pairs[0].low, pairs[1].low, pairs[2].low, pairs[3].low};
            }
        }
    }

private:
    static constexpr int turns = ceilDiv(Tile::readArea, blockThreads);

    __device__ static unsigned thread() {
        return threadIdx.y * warpLanes + threadIdx.x;
    }

    /// A chunk that has shared inputs, or too few.
    __device__ void readLast(int firstInput, float (&values)[turns][chunkInputs]) const {
#pragma unroll
        for (int index = 0; index < chunkInputs; ++index) {
            const int input = firstInput + index;
            const float* plane = input < mPlace.ownInputs
                                     ? mSource.own.row(0, input * mPlace.labels + mPlace.label)
                                     : mSource.shared.row(0, input - mPlace.ownInputs);
#pragma unroll
            for (int turn = 0; turn < turns; ++turn) {
                if (input < mLayer.inputs && mIsInside[turn]) {
                    values[turn][index] = __ldg(plane + mOffsets[turn]);
                }
            }
        }
    }

    /// Each warp takes a tap. The last warps, which have the fewest pixels, also take the ninth.
    __device__ void readWeights(int firstInput, typename Tile::Chunk& chunk) const {
        constexpr int taps = NetworkLayer::taps;
        constexpr int ofInput = taps * NetworkLayer::blockSize;
        const auto lane = static_cast<int>(threadIdx.x);
        const auto warp = static_cast<int>(threadIdx.y);
        const int input = firstInput + static_cast<int>(threadIdx.x % 4) * 2;
#pragma unroll
        for (int block = 0; block < Tile::blocks; ++block) {
            const float* own =
                mLayer.block(mPlace.firstBlock + block) +
                (NetworkLayer::blockSize + input * ofInput + static_cast<int>(threadIdx.x / 4));
            const auto take = [&](int tap) {
                const float* weight = own + tap * NetworkLayer::blockSize;
                const SplitPair pair(input < mLayer.inputs ? __ldg(weight) : 0,
                                     input + 1 < mLayer.inputs ? __ldg(weight + ofInput) : 0);
                chunk.weights[block][tap][lane] = {pair.high, pair.low};
            };
            take(warp);
            if (warp == taps - 2 - block) {
                take(taps - 1);
            }
        }
    }

    const LayerInputs& mSource;
    const NetworkLayer& mLayer;
    LayerPlace mPlace;
    const float* mNextPlane;
    bool mIsInside[turns];
    int mOffsets[turns];
};

/// A warp's sums, whose corner lies there in the tile.
template <typename Tile>
struct WarpSums {
    Point corner;
    Sums at[Tile::rows][Tile::blocks] = {};

    /// Each row that is loaded serves the three that lie round it.
    __device__ void add(const typename Tile::Chunk& chunk) {
        const unsigned lane = threadIdx.x;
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

    /// Its 16 columns lie within the rows' padding, if the first is inside.
    __device__ void write(const NetworkLayer& layer, const LayerPlace& place, const Channels& target) const {
        const Point first{place.corner.x + corner.x, place.corner.y + corner.y};
        if (!target.planes.size.contains(first)) {
            return;
        }
        const int rows = target.planes.size.height - first.y;
        const auto rowStride = static_cast<int>(target.planes.rowStride);
        const float least = layer.output == LayerOutput::Rectified ? 0 : -INFINITY;
        const int own = static_cast<int>(threadIdx.x % 4) * 2;
        float* const origin = &target(first.x + static_cast<int>(threadIdx.x / 4), first.y,
                                      place.firstBlock * NetworkLayer::blockSize + own, place.label);
#pragma unroll
        for (int index = 0; index < 2 * Tile::blocks; ++index) {
            const int offset = index / 2 * NetworkLayer::blockSize + index % 2;
            if (place.firstBlock * NetworkLayer::blockSize + own + offset >= layer.wanted) {
                return;
            }
            const float bias = __ldg(layer.block(place.firstBlock + index / 2) + own + index % 2);
            float* results = origin + offset * place.labels * target.planes.planeStride;
            // All is read before anything is written, so that the reads need not wait for each other.
            float sums[2 * Tile::rows];
#pragma unroll
            for (int pixel = 0; pixel < 2 * Tile::rows; ++pixel) {
                sums[pixel] = at[pixel / 2][index / 2].at[pixel % 2 * 2 + index % 2] + bias;
            }
            if (layer.output == LayerOutput::AddedToTarget) {
#pragma unroll
                for (int pixel = 0; pixel < 2 * Tile::rows; ++pixel) {
                    sums[pixel] += (results + lesser(pixel / 2, rows - 1) * rowStride)[pixel % 2 * 8];
                }
            }
#pragma unroll
            for (int row = 0; row < Tile::rows; ++row, results += rowStride) {
                if (row < rows) {
                    results[0] = fmaxf(sums[2 * row], least);
                    results[8] = fmaxf(sums[2 * row + 1], least);
                }
            }
        }
    }
};

/// Shared memory has room for `depth` chunks. The order of the sums depends neither on that nor on the tile.
template <typename Tile>
__global__ void __launch_bounds__(blockThreads, 3)
    tensorLayerKernel(const __grid_constant__ LayerInputs source, const __grid_constant__ NetworkLayer layer,
                      Channels target, int ownInputs, int depth) {
    extern __shared__ uint4 sharedWords[];
    auto* chunks = reinterpret_cast<typename Tile::Chunk*>(sharedWords);
    const unsigned across = ceilDiv(target.planes.size.width, Tile::width);
    const LayerPlace place{{static_cast<int>(blockIdx.x % across) * Tile::width,
                            static_cast<int>(blockIdx.x / across) * Tile::height},
                           static_cast<int>(blockIdx.z),
                           target.labels,
                           ownInputs,
                           static_cast<int>(blockIdx.y) * Tile::blocks};
    ChunkReader<Tile> reader(source, layer, place);
    const auto warp = static_cast<int>(threadIdx.y);
    WarpSums<Tile> sums{{(warp & 1) * pixelsOfProduct, (warp >> 1) * Tile::rows}};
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
    return dim3(ceilDiv(size.width, Tile::width) * ceilDiv(size.height, Tile::height),
                layer.outputs / (NetworkLayer::blockSize * Tile::blocks), target.labels);
}

/// Takes as many inputs at once as leave room for the blocks that a multiprocessor should run together.
template <typename Tile>
void launchLayer(Queue& queue, const LayerInputs& source, const NetworkLayer& layer, const Channels& target) {
    [[maybe_unused]] static const bool isAllowed = [] {
        check(cudaFuncSetAttribute(reinterpret_cast<const void*>(tensorLayerKernel<Tile>),
                                   cudaFuncAttributeMaxDynamicSharedMemorySize,
                                   deviceLimits().sharedBytesOfBlock),
              "granting shared memory");
        return true;
    }();
    const GpuLimits& limits = queue.limits();
    const dim3 grid = gridFor<Tile>(layer, target);
    const int together =
        lesser(3, ceilDiv(static_cast<int>(grid.x * grid.y * grid.z), limits.multiprocessors));
    constexpr int reservedBytes = 1 << 10;
    constexpr int chunkBytes = sizeof(typename Tile::Chunk);
    const int room =
        lesser(limits.sharedBytesOfBlock, limits.sharedBytesOfMultiprocessor / together - reservedBytes);
    const int depth = clamped(room / chunkBytes, 1, ceilDiv(layer.inputs, chunkInputs));
    launchSharing(queue, tensorLayerKernel<Tile>, grid, dim3(warpLanes, blockThreads / warpLanes),
                  depth * chunkBytes, source, layer, target, source.own.count / target.labels, depth);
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
        return static_cast<int>(grid.x * grid.y * grid.z) >= queue.multiprocessors() * 3 / 4;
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
