// Short separable filters. A block reads its tile once, into shared memory, and filters both ways from there.
#include "cuda/kernels.h"
#include "cuda/launch.cuh"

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

__device__ float4 readQuad(const float* row, const Axis& axis, int x, int width) {
    if (x >= 0 && x + quad <= width) {
        if (axis.kind != SeparableKind::Synthesise) {
            return *reinterpret_cast<const float4*>(row + x);
        }
        const float* low = row + x / 2;
        const float* high = low + width / 2;
        return {low[0], high[0], low[1], high[1]};
    }
    const auto at = [&](int i) {
        const int index = axis.sourceIndex(x + i, width);
        return index == Axis::outside ? 0 : row[index];
    };
    return {at(0), at(1), at(2), at(3)};
}

__device__ void writeQuad(const float (&values)[quad], const Axis& axis, int x, int width, float* row) {
    const auto writePair = [&](int index, float first, float second) {
        *reinterpret_cast<float2*>(row + index) = {first, second};
    };
    const bool whole = x + quad <= width;
    if (whole && (axis.kind == SeparableKind::Smooth || axis.kind == SeparableKind::Synthesise)) {
        *reinterpret_cast<float4*>(row + x) = {values[0], values[1], values[2], values[3]};
    } else if (whole && axis.kind == SeparableKind::Decimate) {
        writePair(x / 2, values[0], values[2]);
    } else if (whole && width % quad == 0) {
        writePair(x / 2, values[0], values[2]);
        writePair(x / 2 + width / 2, values[1], values[3]);
    } else {
#pragma unroll
        for (int i = 0; i < quad; ++i) {
            if (const int index = axis.targetIndex(x + i, width); index != Axis::outside) {
                row[index] = values[i];
            }
        }
    }
}

template <int Radius>
__device__ void loadTile(const ConstFloatPlanes& source, const Separable<float>& filter, Point corner,
                         float4* tile) {
    constexpr int rows = tileHeight + 2 * Radius;
    constexpr int rounds = ceilDiv(rows * tileQuads, tileThreads);
    const auto thread = static_cast<int>(threadIdx.y * warpLanes + threadIdx.x);
    const Size size = source.size;
    const bool inside = corner.x >= quad && corner.x + tileWidth + quad <= size.width && corner.y >= Radius &&
                        corner.y + tileHeight + Radius <= size.height;
    if (!inside) {
        for (int index = thread; index < rows * tileQuads; index += tileThreads) {
            const int y = filter.y.sourceIndex(corner.y - Radius + index / tileQuads, size.height);
            const int x = corner.x + (index % tileQuads - 1) * quad;
            tile[index] = y == Axis::outside ? float4{} : readQuad(source.row(y), filter.x, x, size.width);
        }
        return;
    }
    // Away from the borders there are no branches, so all of a thread's reads are under way together.
    float4 quads[rounds];
    const auto readAll = [&](auto read) {
#pragma unroll
        for (int round = 0; round < rounds; ++round) {
            const int index = lesser(round * tileThreads + thread, rows * tileQuads - 1);
            const int y = corner.y - Radius + index / tileQuads;
            const bool halved = filter.y.kind == SeparableKind::Synthesise;
            quads[round] = read(source.row(halved ? Axis::inHalves(y, size.height) : y),
                                corner.x + (index % tileQuads - 1) * quad);
        }
    };
    if (filter.x.kind == SeparableKind::Synthesise) {
        readAll([&](const float* row, int x) {
            const float2 low = *reinterpret_cast<const float2*>(row + x / 2);
            const float* high = row + x / 2 + size.width / 2;
            return float4{low.x, high[0], low.y, high[1]};
        });
    } else {
        readAll([](const float* row, int x) { return *reinterpret_cast<const float4*>(row + x); });
    }
#pragma unroll
    for (int round = 0; round < rounds; ++round) {
        if (const int index = round * tileThreads + thread; index < rows * tileQuads) {
            tile[index] = quads[round];
        }
    }
}

template <int Radius>
__global__ void __launch_bounds__(tileThreads)
    convolveKernel(ConstFloatPlanes source, const __grid_constant__ Separable<float> filter,
                   FloatPlanes target, Size tiles) {
    __shared__ float4 tile[(tileHeight + 2 * Radius) * tileQuads];
    const auto block = static_cast<int>(blockIdx.x);
    const Point corner{block % tiles.width * tileWidth, block / tiles.width % tiles.height * tileHeight};
    const int plane = block / tiles.width / tiles.height;
    loadTile<Radius>(source.slice(plane), filter, corner, tile);
    __syncthreads();

    const Size size = source.size;
    const int x = corner.x + static_cast<int>(threadIdx.x) * quad;
    const int top = static_cast<int>(threadIdx.y) * rowsPerThread;
    float gains[quad];
#pragma unroll
    for (int i = 0; i < quad; ++i) {
        gains[i] = filter.x.gain(x + i, size.width);
    }
    // A quad and a thread's first row are even, so each tap is known at compile time.
    float across[rowsPerThread + 2 * Radius][quad] = {};
#pragma unroll
    for (int row = 0; row < rowsPerThread + 2 * Radius; ++row) {
        const float4* quads = &tile[(top + row) * tileQuads + threadIdx.x];
        const float4 left = quads[0];
        const float4 middle = quads[1];
        const float4 right = quads[2];
        const float line[] = {left.x,   left.y,   left.z,  left.w,  middle.x, middle.y,
                              middle.z, middle.w, right.x, right.y, right.z,  right.w};
#pragma unroll
        for (int i = 0; i < quad; ++i) {
#pragma unroll
            for (int offset = -Radius; offset <= Radius; ++offset) {
                across[row][i] += filter.x.tap(i, offset) * line[quad + i + offset];
            }
        }
        const int finished = row - 2 * Radius;
        const int y = corner.y + top + finished;
        if (finished < 0 || filter.y.targetIndex(y, size.height) == Axis::outside) {
            continue;
        }
        const float gain = filter.y.gain(y, size.height);
        float values[quad] = {};
#pragma unroll
        for (int i = 0; i < quad; ++i) {
#pragma unroll
            for (int offset = -Radius; offset <= Radius; ++offset) {
                values[i] += filter.y.tap(finished, offset) * across[finished + Radius + offset][i];
            }
            values[i] *= gain * gains[i];
        }
        writeQuad(values, filter.x, x, size.width, target.row(filter.y.targetIndex(y, size.height), plane));
    }
}

} // namespace

void convolve(Queue& queue, ConstFloatPlanes source, const Separable<float>& filter, FloatPlanes target) {
    const int radius = greater(filter.x.radius, filter.y.radius);
    const auto kernel = radius <= 1 ? convolveKernel<1> : radius == 2 ? convolveKernel<2> : convolveKernel<4>;
    const Size tiles{ceilDiv(source.size.width, tileWidth), ceilDiv(source.size.height, tileHeight)};
    launch(queue, kernel, static_cast<unsigned>(tiles.area() * source.count), dim3(warpLanes, tileWarps),
           source, filter, target, tiles);
}

} // namespace daub::cuda
