// The Euclidean distance transform: a warp along each row, then a search of each column.
#include "cuda/runtime/kernels.h"
#include "cuda/runtime/launch.cuh"

namespace daub::cuda {
namespace {

constexpr int rowsPerBlock = 4;

__global__ void rowDistanceKernel(ConstLabelPlane strokes, LabelId label, Planes<int> target) {
    const auto y = static_cast<int>(blockIdx.x * rowsPerBlock + threadIdx.y);
    if (y >= strokes.size.height) {
        return;
    }
    const int width = strokes.size.width;
    const auto lane = static_cast<int>(threadIdx.x);
    const auto paintedLanes = [&](int start) {
        return __ballot_sync(wholeWarp, start + lane < width && isStrokeOf(strokes(start + lane, y), label));
    };

    int lastPainted = -noStroke;
    for (int start = 0; start < width; start += warpLanes) {
        const unsigned painted = paintedLanes(start);
        const unsigned upToHere = painted << (warpLanes - 1 - lane);
        if (start + lane < width) {
            target(start + lane, y) =
                upToHere != 0 ? __clz(static_cast<int>(upToHere)) : start + lane - lastPainted;
        }
        lastPainted = painted != 0 ? start + warpLanes - 1 - __clz(static_cast<int>(painted)) : lastPainted;
    }

    int nextPainted = noStroke + width;
    for (int start = (width - 1) / warpLanes * warpLanes; start >= 0; start -= warpLanes) {
        const unsigned painted = paintedLanes(start);
        const unsigned fromHere = painted >> lane;
        if (start + lane < width) {
            const int ahead =
                fromHere != 0 ? __ffs(static_cast<int>(fromHere)) - 1 : nextPainted - start - lane;
            target(start + lane, y) = lesser(target(start + lane, y), ahead);
        }
        nextPainted = painted != 0 ? start + __ffs(static_cast<int>(painted)) - 1 : nextPainted;
    }
}

/// Each search is for rows so many times closer together than the one before.
constexpr int refinement = 8;

/// Finds, for every `step`th row, the row of the nearest stroke. That never goes up as the pixel goes down,
/// so it lies between those of the coarser search's rows.
struct NearestRowStep {
    Planes<int> work; ///< The distances along rows, then the nearest rows.
    int step;
    bool isFirst;
    FloatPlanes target;

    __device__ void operator()(int x, int index, int /*plane*/) const {
        const int y = index * step;
        const int above = index / refinement * refinement * step;
        if (!isFirst && y == above) {
            return;
        }
        const int below = above + refinement * step;
        const int last = isFirst || below >= work.size.height ? work.size.height - 1 : work(x, below, 1);
        int nearest = 0;
        long long least = LLONG_MAX;
#pragma unroll 8
        for (int row = isFirst ? 0 : work(x, above, 1); row <= last; ++row) {
            const long long across = work(x, row, 0);
            const long long squared = across * across + static_cast<long long>(row - y) * (row - y);
            nearest = squared < least ? row : nearest;
            least = lesser(least, squared);
        }
        work(x, y, 1) = nearest;
        target(x, y) = sqrtf(static_cast<float>(least));
    }
};

} // namespace

void CudaBackend::distanceToStrokes(ConstLabelPlane strokes, LabelId label, FloatPlanes target) {
    const Size size = strokes.size;
    const Planes<int> work{mQueue.scratch<int>(2 * target.planeStride), size, 2, target.rowStride,
                           target.planeStride};
    launch(mQueue, rowDistanceKernel, ceilDiv(size.height, rowsPerBlock), dim3(warpLanes, rowsPerBlock),
           strokes, label, work);
    int coarsest = 1;
    while (coarsest * refinement * refinement < size.height) {
        coarsest *= refinement;
    }
    for (int step = coarsest; step > 0; step /= refinement) {
        forEachPixel(mQueue, NearestRowStep{work, step, step == coarsest, target},
                     {size.width, ceilDiv(size.height, step)});
    }
}

} // namespace daub::cuda
