// Gaussian derivatives and line strength: one pass down the columns, and one along the rows.
#include "cuda/runtime/kernels.h"
#include "cuda/runtime/launch.cuh"
#include "engine/compute/formulas/ridge.h"
#include "engine/compute/formulas/separable.h"

namespace daub::cuda {
namespace {

/// The planes between the passes.
enum ColumnSum { Smooth, Slope, Curve, ColumnSumCount };

/// Calls `add(tap, before, after)` with the two indices at each distance from a position.
template <typename Add>
__device__ void forEachTapPair(const DerivativeTaps& taps, int position, int length, Add add) {
    if (position >= taps.radius && position + taps.radius < length) {
#pragma unroll 3
        for (int i = 1; i <= taps.radius; ++i) {
            add(taps.taps[i], position - i, position + i);
        }
    } else {
        for (int i = 1; i <= taps.radius; ++i) {
            add(taps.taps[i], mirrored(position - i, length), mirrored(position + i, length));
        }
    }
}

/// Each thread takes four columns.
struct RidgeColumnStep {
    static constexpr int columns = 4;

    ConstFloatPlanes grey;
    DerivativeTaps taps;
    FloatPlanes sums;

    static __device__ void addTo(float4& sum, float weight, float4 value) {
        sum = {sum.x + weight * value.x, sum.y + weight * value.y, sum.z + weight * value.z,
               sum.w + weight * value.w};
    }

    __device__ void operator()(int group, int y, int /*plane*/) const {
        const auto read = [&](int row) { return reinterpret_cast<const float4*>(grey.row(row))[group]; };
        float4 totals[ColumnSumCount] = {};
        addTo(totals[Smooth], taps.taps[0].smooth, read(y));
        addTo(totals[Curve], taps.taps[0].curve, read(y));
        forEachTapPair(taps, y, grey.size.height, [&](DerivativeTaps::Tap tap, int above, int below) {
            float4 both = read(below);
            float4 rise = both;
            addTo(both, 1, read(above));
            addTo(rise, -1, read(above));
            addTo(totals[Smooth], tap.smooth, both);
            addTo(totals[Slope], tap.slope, rise);
            addTo(totals[Curve], tap.curve, both);
        });
        for (int plane = 0; plane < ColumnSumCount; ++plane) {
            reinterpret_cast<float4*>(sums.row(y, plane))[group] = totals[plane];
        }
    }
};

struct RidgeRowStep {
    ConstFloatPlanes sums;
    DerivativeTaps taps;
    FloatPlanes target;

    __device__ void operator()(int x, int y, int /*plane*/) const {
        const float* smooth = sums.row(y, Smooth);
        const float* slope = sums.row(y, Slope);
        const float* curve = sums.row(y, Curve);
        float rx = 0;
        float ry = taps.taps[0].smooth * slope[x];
        float xx = taps.taps[0].curve * smooth[x];
        float xy = 0;
        float yy = taps.taps[0].smooth * curve[x];
        forEachTapPair(taps, x, sums.size.width, [&](DerivativeTaps::Tap tap, int left, int right) {
            rx += tap.slope * (smooth[right] - smooth[left]);
            ry += tap.smooth * (slope[right] + slope[left]);
            xx += tap.curve * (smooth[right] + smooth[left]);
            xy += tap.slope * (slope[right] - slope[left]);
            yy += tap.smooth * (curve[right] + curve[left]);
        });
        target(x, y, RidgeStrength) = fmaxf(taps.polarity * mainCurvature(xx, xy, yy), 0);
        target(x, y, RidgeX) = rx;
        target(x, y, RidgeY) = ry;
        target(x, y, RidgeXx) = xx;
        target(x, y, RidgeXy) = xy;
        target(x, y, RidgeYy) = yy;
    }
};

} // namespace

void CudaBackend::ridgeDerivatives(ConstFloatPlanes grey, const DerivativeTaps& taps, FloatPlanes target) {
    FloatPlanes sums = target.slice(0, ColumnSumCount);
    sums.data = mQueue.scratch<float>(sums.planeStride * sums.count);
    forEachPixel(mQueue, RidgeColumnStep{grey, taps, sums},
                 {ceilDiv(grey.size.width, RidgeColumnStep::columns), grey.size.height});
    forEachPixel(mQueue, RidgeRowStep{sums, taps, target}, target.size);
}

} // namespace daub::cuda
