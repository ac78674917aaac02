// Short separable filters. A block reads its tile once, into shared memory, and filters both ways from there.
#include "cuda/runtime/kernels.h"
#include "cuda/runtime/launch.cuh"
#include "engine/compute/formulas/separable.h"

namespace daub::cuda {
namespace {

using Axis = AxisFilter<float>;

/// Each thread gives a quad, four values side by side, of several rows.
constexpr int quad = 4;
constexpr int rowsPerThread = 8;
constexpr int tileWarps = 4;
constexpr int tileThreads = warpLanes * tileWarps;
constexpr int tileWidth = warpLanes * quad;
constexpr int tileHeight = tileWarps * rowsPerThread;
/// With one more on either side, which covers the greatest radius.
constexpr int tileQuads = warpLanes + 2;

template <int Radius>
constexpr int quadsInTile = (tileHeight + 2 * Radius) * tileQuads;

__device__ int threadInTile() {
    return static_cast<int>(threadIdx.y * warpLanes + threadIdx.x);
}

template <int Radius>
__device__ void loadBorderTile(const ConstFloatPlanes& source, const Separable<float>& filter, Point corner,
                               float4* tile) {
    for (int index = threadInTile(); index < quadsInTile<Radius>; index += tileThreads) {
        const int y = filter.y.sourceIndex(corner.y - Radius + index / tileQuads, source.size.height);
        const int x = corner.x + (index % tileQuads - 1) * quad;
        const auto at = [&](int i) {
            const int column = filter.x.sourceIndex(x + i, source.size.width);
            return y == Axis::outside || column == Axis::outside ? 0 : source(column, y);
        };
        tile[index] = {at(0), at(1), at(2), at(3)};
    }
}

/// Without branches, all of a thread's reads are under way together.
template <int Radius>
__device__ void loadInnerTile(const ConstFloatPlanes& source, const Separable<float>& filter, Point corner,
                              float4* tile) {
    constexpr int rounds = ceilDiv(quadsInTile<Radius>, tileThreads);
    const auto loadAll = [&](auto read) {
        float4 quads[rounds];
#pragma unroll
        for (int round = 0; round < rounds; ++round) {
            const int index = lesser(round * tileThreads + threadInTile(), quadsInTile<Radius> - 1);
            const int y = corner.y - Radius + index / tileQuads;
            const bool halved = filter.y.kind == SeparableKind::Synthesise;
            quads[round] = read(source.row(halved ? Axis::inHalves(y, source.size.height) : y),
                                corner.x + (index % tileQuads - 1) * quad);
        }
#pragma unroll
        for (int round = 0; round < rounds; ++round) {
            if (const int index = round * tileThreads + threadInTile(); index < quadsInTile<Radius>) {
                tile[index] = quads[round];
            }
        }
    };
    if (filter.x.kind == SeparableKind::Synthesise) {
        loadAll([&](const float* row, int x) {
            const float2 low = *reinterpret_cast<const float2*>(row + x / 2);
            const float* high = row + x / 2 + source.size.width / 2;
            return float4{low.x, high[0], low.y, high[1]};
        });
    } else {
        loadAll([](const float* row, int x) { return *reinterpret_cast<const float4*>(row + x); });
    }
}

/// Calls `write(row, quad)` for each of this thread's rows, which count from 0.
template <int Radius, typename Write>
__device__ void filterTile(const float4* tile, const Separable<float>& filter, Write write) {
    // A quad and a thread's first row are even, so each tap is known at compile time.
    float across[rowsPerThread + 2 * Radius][quad] = {};
#pragma unroll
    for (int row = 0; row < rowsPerThread + 2 * Radius; ++row) {
        const float4* quads = &tile[(threadIdx.y * rowsPerThread + row) * tileQuads + threadIdx.x];
        const float4 left = quads[0];
        const float4 middle = quads[1];
        const float4 right = quads[2];
        const float line[] = {left.x,   left.y,   left.z,  left.w,  middle.x, middle.y,
                              middle.z, middle.w, right.x, right.y, right.z,  right.w};
        const int finished = row - 2 * Radius;
        float values[quad] = {};
#pragma unroll
        for (int i = 0; i < quad; ++i) {
#pragma unroll
            for (int offset = -Radius; offset <= Radius; ++offset) {
                across[row][i] += filter.x.tap(i, offset) * line[quad + i + offset];
            }
#pragma unroll
            for (int offset = -Radius; offset <= Radius && finished >= 0; ++offset) {
                values[i] += filter.y.tap(finished, offset) * across[finished + Radius + offset][i];
            }
        }
        if (finished >= 0) {
            write(finished, values);
        }
    }
}

template <int Radius>
__device__ void filterBorderTile(const float4* tile, const Separable<float>& filter, Point first, Size size,
                                 const FloatPlanes& target) {
    float gains[quad];
    int columns[quad];
#pragma unroll
    for (int i = 0; i < quad; ++i) {
        gains[i] = filter.x.gain(first.x + i, size.width);
        columns[i] = filter.x.targetIndex(first.x + i, size.width);
    }
    filterTile<Radius>(tile, filter, [&](int row, const float(&values)[quad]) {
        const int y = filter.y.targetIndex(first.y + row, size.height);
        const float gain = filter.y.gain(first.y + row, size.height);
#pragma unroll
        for (int i = 0; i < quad; ++i) {
            if (y != Axis::outside && columns[i] != Axis::outside) {
                target(columns[i], y) = values[i] * gains[i] * gain;
            }
        }
    });
}

template <int Radius>
__device__ void filterInnerTile(const float4* tile, const Separable<float>& filter, Point first, Size size,
                                const FloatPlanes& target) {
    const int column = filter.x.targetIndex(first.x, size.width);
    float* even = &target(column, filter.y.targetIndex(first.y, size.height));
    const int oddRow = filter.y.targetIndex(first.y + 1, size.height);
    float* odd = &target(column, greater(oddRow, 0));
    const bool splitsRows =
        filter.y.kind == SeparableKind::Analyse || filter.y.kind == SeparableKind::Decimate;
    const std::ptrdiff_t pairStride = target.rowStride * (splitsRows ? 1 : 2);
    const SeparableKind kind = filter.x.kind;
    filterTile<Radius>(tile, filter, [&](int row, const float(&values)[quad]) {
        float* place = (row % 2 == 0 ? even : odd) + row / 2 * pairStride;
        if (row % 2 == 1 && oddRow == Axis::outside) {
            return;
        }
        if (kind == SeparableKind::Smooth || kind == SeparableKind::Synthesise) {
            *reinterpret_cast<float4*>(place) = {values[0], values[1], values[2], values[3]};
            return;
        }
        *reinterpret_cast<float2*>(place) = {values[0], values[2]};
        float* high = place + size.width / 2;
        if (kind == SeparableKind::Analyse && size.width % quad == 0) {
            *reinterpret_cast<float2*>(high) = {values[1], values[3]};
        } else if (kind == SeparableKind::Analyse) {
            high[0] = values[1];
            high[1] = values[3];
        }
    });
}

template <int Radius>
__global__ void __launch_bounds__(tileThreads)
    convolveKernel(ConstFloatPlanes source, const __grid_constant__ Separable<float> filter,
                   FloatPlanes target, Size tiles) {
    __shared__ float4 tile[quadsInTile<Radius>];
    const auto block = static_cast<int>(blockIdx.x);
    const Point corner{block % tiles.width * tileWidth, block / tiles.width % tiles.height * tileHeight};
    const int plane = block / tiles.width / tiles.height;
    const Size size = source.size;
    const Point first{corner.x + static_cast<int>(threadIdx.x) * quad,
                      corner.y + static_cast<int>(threadIdx.y) * rowsPerThread};
    if (corner.x > 0 && corner.x + tileWidth + quad <= size.width && corner.y > 0 &&
        corner.y + tileHeight + Radius <= size.height) {
        loadInnerTile<Radius>(source.slice(plane), filter, corner, tile);
        __syncthreads();
        filterInnerTile<Radius>(tile, filter, first, size, target.slice(plane));
    } else {
        loadBorderTile<Radius>(source.slice(plane), filter, corner, tile);
        __syncthreads();
        filterBorderTile<Radius>(tile, filter, first, size, target.slice(plane));
    }
}

} // namespace

void CudaBackend::convolve(ConstFloatPlanes source, const Separable<float>& filter, FloatPlanes target) {
    const int radius = greater(filter.x.radius, filter.y.radius);
    const auto kernel = radius <= 1 ? convolveKernel<1> : radius == 2 ? convolveKernel<2> : convolveKernel<4>;
    const Size tiles{ceilDiv(source.size.width, tileWidth), ceilDiv(source.size.height, tileHeight)};
    launch(mQueue, kernel, static_cast<unsigned>(tiles.area() * source.count), dim3(warpLanes, tileWarps),
           source, filter, target, tiles);
}

} // namespace daub::cuda
