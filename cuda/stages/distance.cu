// The Euclidean distance transform: a warp along each row, then a thread down each column.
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

struct ColumnDistanceStep {
    Planes<int> work; ///< The distances along rows, then room for the envelope's sites.
    FloatPlanes target;

    __device__ void operator()(int x, int /*y*/, int /*plane*/) const {
        distancesAlongLine(target.size.height, {&work(x, 0, 0), work.rowStride},
                           {&work(x, 0, 1), work.rowStride}, {&target(x, 0), target.rowStride});
    }
};

} // namespace

void CudaBackend::distanceToStrokes(ConstLabelPlane strokes, LabelId label, FloatPlanes target) {
    const Size size = strokes.size;
    const Planes<int> work{mQueue.scratch<int>(2 * target.planeStride), size, 2, target.rowStride,
                           target.planeStride};
    launch(mQueue, rowDistanceKernel, ceilDiv(size.height, rowsPerBlock), dim3(warpLanes, rowsPerBlock),
           strokes, label, work);
    forEachPixel(mQueue, ColumnDistanceStep{work, target}, {size.width, 1});
}

} // namespace daub::cuda
