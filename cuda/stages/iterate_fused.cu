// Several primal-dual iterations in one pass over memory. A block keeps a tile in registers: neighbours
// along a row come by shuffle, and those in another warp's rows through shared memory. Each iteration
// spoils one more pixel at the tile's rim, so tiles overlap, and read and write different buffers.
#include "cuda/runtime/kernels.h"
#include "cuda/runtime/launch.cuh"
#include "engine/compute/formulas/sorting_network.h"

namespace daub::cuda {
namespace {

/// A block of `WarpCount` warps, each thread holding `ColumnCount` x `RowCount` pixels of `Fewest` to
/// `LabelCount` labels. Shapes are as large as 64K registers and 48 KB of shared memory allow.
template <int Fewest, int LabelCount, int ColumnCount, int RowCount, int WarpCount>
struct TileShape {
    static constexpr int fewestLabels = Fewest;
    static constexpr int labels = LabelCount;
    static constexpr int columns = ColumnCount;
    static constexpr int rows = RowCount;
    static constexpr int warps = WarpCount;
    static constexpr int threads = warps * warpLanes;
    /// With few labels there is room for a second block, which computes while the first loads.
    static constexpr int blocksPerMultiprocessor = labels == 2 || (labels <= 4 && warps == 8) ? 2 : 1;
    static constexpr int keptWidth = warpLanes * columns - 2 * fusedIterations;
    static constexpr int keptHeight = warps * rows - 2 * fusedIterations;
};

/// A thread's adjacent pixels in one row, moved as one access.
template <int Columns>
struct alignas(Columns * sizeof(float)) Span {
    float at[Columns];
};

__device__ inline void orderDescending(float& first, float& second) {
    const float larger = fmaxf(first, second);
    second = fminf(first, second);
    first = larger;
}

/// The threshold of the projection onto the simplex: the largest (sum of the k largest - 1) / k.
template <int N, int... Step>
__device__ float simplexThreshold(float (&values)[N], std::integer_sequence<int, Step...> /*steps*/) {
    (orderDescending(values[firstCompared<N, Step>], values[secondCompared<N, Step>]), ...);
    float excess = values[0] - 1;
    float threshold = excess;
#pragma unroll
    for (int i = 1; i < N; ++i) {
        excess += values[i];
        threshold = fmaxf(threshold, excess * (1.0F / static_cast<float>(i + 1)));
    }
    return threshold;
}

/// The planes that a tile's labels lie in.
struct AllPlanes {
    int count;

    __device__ int operator[](int label) const { return label; }
};

struct ListedPlanes {
    int count;
    const std::uint8_t* list;

    __device__ int operator[](int label) const { return list[label]; }
};

/// One thread's pixels.
template <typename Shape, typename PlaneList>
class ThreadTile {
public:
    static constexpr int labels = Shape::labels;
    static constexpr int columns = Shape::columns;
    static constexpr int rows = Shape::rows;
    using Values = Span<columns>;
    /// One row for each warp to show to the warp above or below.
    using Exchange = Values[Shape::warps][labels][warpLanes];

    /// Pixels outside the image get no weight, so their duals stay zero, as the image's edge needs.
    __device__ ThreadTile(const Problem& problem, const ConstState& from, Point origin, PlaneList list)
        : mOrigin(origin), mSize(problem.size()), mList(list) {
#pragma unroll
        for (int row = 0; row < rows; ++row) {
            // Reading some real pixel and discarding it is cheaper than branching round each load.
            const bool inside = mSize.contains({origin.x, origin.y + row});
            const std::ptrdiff_t offset = inside ? (origin.y + row) * from.all.rowStride + origin.x : 0;
            const auto read = [&](const float* source, bool wanted, float otherwise) {
                Values values = *reinterpret_cast<const Values*>(source);
#pragma unroll
                for (int column = 0; column < columns; ++column) {
                    const bool real = inside && origin.x + column < mSize.width;
                    values.at[column] = wanted && real ? values.at[column] : otherwise;
                }
                return values;
            };
            const auto readLabels = [&](const ConstFloatPlanes& planes, Values(&target)[labels],
                                        float otherwise) {
                const float* source = planes.data + offset + mList[0] * from.all.planeStride;
#pragma unroll
                for (int label = 0; label < labels; ++label) {
                    target[label] = read(source, exists(label), otherwise);
                    source +=
                        exists(label + 1) ? (mList[label + 1] - mList[label]) * from.all.planeStride : 0;
                }
            };
            readLabels(from.primal(), mU[row], 0);
            readLabels(from.dualX(), mDualX[row], 0);
            readLabels(from.dualY(), mDualY[row], 0);
            // Spare labels cost too much ever to get a share.
            readLabels(problem.cost, mCost[row], 1e4F);
            mRadius[row] = read(problem.weight.data + offset, true, 0);
            for (float& radius : mRadius[row].at) {
                radius *= dualRadius(problem.relaxation);
            }
        }
    }

    __device__ void iterate(float tau, Relaxation relaxation, Exchange& lastDuals, Exchange& firstRelaxed) {
        const int warp = static_cast<int>(threadIdx.y);
        const int lane = static_cast<int>(threadIdx.x);
#pragma unroll
        for (int label = 0; label < labels; ++label) {
            lastDuals[warp][label][lane] = mDualY[rows - 1][label];
        }
        __syncthreads();

        Values relaxed[rows][labels];
#pragma unroll
        for (int row = 0; row < rows; ++row) {
            primalStep(row, tau, relaxed[row], [&](int label) {
                return row > 0 ? mDualY[greater(row - 1, 0)][label]
                               : lastDuals[greater(warp - 1, 0)][label][lane];
            });
        }
#pragma unroll
        for (int label = 0; label < labels; ++label) {
            firstRelaxed[warp][label][lane] = relaxed[0][label];
        }
        __syncthreads();

#pragma unroll
        for (int row = 0; row < rows; ++row) {
            dualStep(row, dualStepFor(tau), relaxed[row], [&](int label) {
                return row + 1 < rows ? relaxed[lesser(row + 1, rows - 1)][label]
                                      : firstRelaxed[lesser(warp + 1, Shape::warps - 1)][label][lane];
            });
            project(row, relaxation);
        }
    }

    __device__ void store(const State& to, Rect kept) const {
#pragma unroll
        for (int row = 0; row < rows; ++row) {
            if (!kept.size().contains({mOrigin.x - kept.x, mOrigin.y + row - kept.y})) {
                continue;
            }
            const auto write = [&](const Values(&source)[labels], const FloatPlanes& planes) {
                float* target = &planes(mOrigin.x, mOrigin.y + row);
#pragma unroll
                for (int label = 0; label < labels; ++label) {
                    if (exists(label)) {
                        *reinterpret_cast<Values*>(target + mList[label] * to.all.planeStride) =
                            source[label];
                    }
                }
            };
            write(mU[row], to.primal());
            write(mDualX[row], to.dualX());
            write(mDualY[row], to.dualY());
        }
    }

private:
    __device__ bool exists(int label) const {
        return label < Shape::fewestLabels || label < mList.count;
    }

    template <typename DualAbove>
    __device__ void primalStep(int row, float tau, Values (&relaxed)[labels], DualAbove dualAbove) {
        float sorted[columns][labels];
#pragma unroll
        for (int label = 0; label < labels; ++label) {
            const Values above = dualAbove(label);
            float left = __shfl_up_sync(wholeWarp, mDualX[row][label].at[columns - 1], 1);
#pragma unroll
            for (int column = 0; column < columns; ++column) {
                const float dualX = mDualX[row][label].at[column];
                const float divergence = (dualX - left) + (mDualY[row][label].at[column] - above.at[column]);
                left = dualX;
                relaxed[label].at[column] = sorted[column][label] =
                    fmaf(tau, divergence - mCost[row][label].at[column], mU[row][label].at[column]);
            }
        }
#pragma unroll
        for (int column = 0; column < columns; ++column) {
            const float threshold = simplexThreshold(sorted[column], SortingSteps<labels>{});
#pragma unroll
            for (int label = 0; label < labels; ++label) {
                const float u = __saturatef(relaxed[label].at[column] - threshold);
                relaxed[label].at[column] = fmaf(2, u, -mU[row][label].at[column]);
                mU[row][label].at[column] = u;
            }
        }
    }

    template <typename RelaxedBelow>
    __device__ void dualStep(int row, float step, const Values (&relaxed)[labels],
                             RelaxedBelow relaxedBelow) {
        const float stepY = mOrigin.y + row + 1 < mSize.height ? step : 0;
#pragma unroll
        for (int label = 0; label < labels; ++label) {
            const Values below = relaxedBelow(label);
            float right = __shfl_down_sync(wholeWarp, relaxed[label].at[0], 1);
#pragma unroll
            for (int column = columns - 1; column >= 0; --column) {
                const float here = relaxed[label].at[column];
                const float stepX = mOrigin.x + column + 1 < mSize.width ? step : 0;
                mDualX[row][label].at[column] += stepX * (right - here);
                mDualY[row][label].at[column] += stepY * (below.at[column] - here);
                right = here;
            }
        }
    }

    __device__ void project(int row, Relaxation relaxation) {
#pragma unroll
        for (int column = 0; column < columns; ++column) {
            const auto addSquares = [&](int label, float sum) {
                const float x = mDualX[row][label].at[column];
                const float y = mDualY[row][label].at[column];
                return fmaf(x, x, fmaf(y, y, sum));
            };
            const auto shrink = [&](int label, float squared) {
                const float factor = __saturatef(mRadius[row].at[column] * rsqrtf(squared));
                mDualX[row][label].at[column] *= factor;
                mDualY[row][label].at[column] *= factor;
            };
            if (relaxation == Relaxation::Zach) {
#pragma unroll
                for (int label = 0; label < labels; ++label) {
                    shrink(label, addSquares(label, tinySquare));
                }
                continue;
            }
            float joint = tinySquare;
#pragma unroll
            for (int label = 0; label < labels; ++label) {
                joint = addSquares(label, joint);
            }
#pragma unroll
            for (int label = 0; label < labels; ++label) {
                shrink(label, joint);
            }
        }
    }

    Point mOrigin;
    Size mSize;
    PlaneList mList;
    Values mU[rows][labels];
    Values mDualX[rows][labels];
    Values mDualY[rows][labels];
    Values mCost[rows][labels];
    Values mRadius[rows];
};

template <typename Shape, typename PlaneList>
__device__ void iterateBlock(const Problem& problem, Point corner, PlaneList list, float tau, int iterations,
                             const ConstState& from, const State& to) {
    using Tile = ThreadTile<Shape, PlaneList>;
    __shared__ typename Tile::Exchange lastDuals;
    __shared__ typename Tile::Exchange firstRelaxed;
    Tile tile(problem, from,
              {corner.x - fusedIterations + static_cast<int>(threadIdx.x) * Shape::columns,
               corner.y - fusedIterations + static_cast<int>(threadIdx.y) * Shape::rows},
              list);
#pragma unroll 1
    for (int iteration = 0; iteration < iterations; ++iteration) {
        tile.iterate(tau, problem.relaxation, lastDuals, firstRelaxed);
    }
    tile.store(to, Rect{corner.x, corner.y, Shape::keptWidth, Shape::keptHeight}.clippedTo(problem.size()));
}

template <typename Shape>
__global__ void __launch_bounds__(Shape::threads, Shape::blocksPerMultiprocessor)
    fusedKernel(Problem problem, float tau, int iterations, ConstState from, State to) {
    const Point corner{static_cast<int>(blockIdx.x) * Shape::keptWidth,
                       static_cast<int>(blockIdx.y) * Shape::keptHeight};
    iterateBlock<Shape>(problem, corner, AllPlanes{problem.labels()}, tau, iterations, from, to);
}

/// A flat shape takes several blocks for a tile.
template <typename Shape>
__global__ void __launch_bounds__(Shape::threads, Shape::blocksPerMultiprocessor)
    shortlistKernel(Problem problem, TileBatch batch, float tau, int iterations, ConstState from, State to) {
    static_assert(Shape::keptWidth == fusedTileSide && fusedTileSide % Shape::keptHeight == 0);
    const Shortlist tile = batch.tiles[blockIdx.x];
    iterateBlock<Shape>(problem,
                        {tile.corner.x, tile.corner.y + static_cast<int>(blockIdx.y) * Shape::keptHeight},
                        ListedPlanes{tile.count, batch.planes + tile.first}, tau, iterations, from, to);
}

/// Uses the first shape with room for the problem's labels.
template <typename Shape, typename... Roomier>
void launchFitting(Queue& queue, const Problem& problem, float tau, int iterations, ConstState from,
                   State to) {
    if constexpr (sizeof...(Roomier) > 0) {
        if (problem.labels() > Shape::labels) {
            launchFitting<Roomier...>(queue, problem, tau, iterations, from, to);
            return;
        }
    }
    const dim3 grid(ceilDiv(problem.size().width, Shape::keptWidth),
                    ceilDiv(problem.size().height, Shape::keptHeight));
    launch(queue, fusedKernel<Shape>, grid, dim3(warpLanes, Shape::warps), problem, tau, iterations, from,
           to);
}

} // namespace

bool canFuse(const Problem& problem) {
    // A grid has at most 65,535 rows of blocks, and the flattest shape keeps 8 rows of pixels.
    constexpr int tallestImage = 65535 * 8;
    return problem.relaxation != Relaxation::Chambolle && problem.labels() <= mostFusedLabels &&
           problem.size().height <= tallestImage;
}

void iterateFused(Queue& queue, const Problem& problem, float tau, int iterations, ConstState from,
                  State to) {
    // Tiles of half the size take less time, if the GPU has a multiprocessor for each.
    using Small = TileShape<1, 4, 1, 2, 16>;
    if (problem.labels() <= Small::labels && problem.size().coarsened(Small::keptWidth).area() <=
                                                 static_cast<std::size_t>(queue.multiprocessors())) {
        launchFitting<Small>(queue, problem, tau, iterations, from, to);
        return;
    }
    launchFitting<TileShape<1, 2, 2, 2, 16>, TileShape<3, 3, 2, 2, 16>, TileShape<4, 4, 2, 2, 16>,
                  TileShape<5, 6, 1, 3, 16>, TileShape<7, 8, 1, 2, 16>, TileShape<9, 12, 1, 3, 8>,
                  TileShape<13, mostFusedLabels, 1, 2, 8>>(queue, problem, tau, iterations, from, to);
}

void CudaBackend::iterateTiles(const Problem& problem, const TileBatch& batch, float tau, int iterations,
                               ConstState from, State to) {
    const auto launchAs = [&](auto shape) {
        using Shape = decltype(shape);
        launch(mQueue, shortlistKernel<Shape>, dim3(batch.count, fusedTileSide / Shape::keptHeight),
               dim3(warpLanes, Shape::warps), problem, batch, tau, iterations, from, to);
    };
    batch.mostLabels <= 2   ? launchAs(TileShape<2, 2, 1, 4, 8>())
    : batch.mostLabels <= 4 ? launchAs(TileShape<2, 4, 1, 4, 8>())
    : batch.mostLabels <= 8 ? launchAs(TileShape<2, 8, 1, 2, 16>())
                            : launchAs(TileShape<2, mostFusedLabels, 1, 2, 8>());
}

} // namespace daub::cuda
