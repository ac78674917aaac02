// Gaussian derivatives and line strength, a row at a time.
#include "engine/compute/formulas/ridge.h"
#include "engine/base/parallel.h"
#include "engine/compute/formulas/separable.h"
#include "engine/cpu/kernels.h"
#include "engine/cpu/working_rows.h"

#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/ridge.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace daub::cpu::HWY_NAMESPACE {

/// The image filtered down its columns with each of the three kernels. Each has a margin for the radius.
struct ColumnSums {
    float* smooth;
    float* slope;
    float* curve;
};

/// `rows` points at the middle one of those in reach.
void sumColumns(const float* const* rows, int width, const DerivativeTaps taps, const ColumnSums sums) {
    for (int x = 0; x < width; x += lanes) {
        const Floats centre = load(rows[0] + x);
        Floats smooth = hn::Mul(centre, splat(taps.taps[0].smooth));
        Floats slope = hn::Zero(floats);
        Floats curve = hn::Mul(centre, splat(taps.taps[0].curve));
        for (int j = 1; j <= taps.radius; ++j) {
            const Floats above = load(rows[-j] + x);
            const Floats below = load(rows[j] + x);
            smooth = hn::MulAdd(hn::Add(below, above), splat(taps.taps[j].smooth), smooth);
            slope = hn::MulAdd(hn::Sub(below, above), splat(taps.taps[j].slope), slope);
            curve = hn::MulAdd(hn::Add(below, above), splat(taps.taps[j].curve), curve);
        }
        store(smooth, sums.smooth + x);
        store(slope, sums.slope + x);
        store(curve, sums.curve + x);
    }
    for (int i = 1; i <= taps.radius; ++i) {
        for (const int x : {-i, width - 1 + i}) {
            for (float* line : {sums.smooth, sums.slope, sums.curve}) {
                line[x] = line[mirrored(x, width)];
            }
        }
    }
}

void ridgeRow(const float* const* rows, const DerivativeTaps taps, const WorkingRows& lines, int margin,
              const FloatPlanes target, int y) {
    const ColumnSums sums{lines[0] + margin, lines[1] + margin, lines[2] + margin};
    sumColumns(rows, target.size.width, taps, sums);
    for (int x = 0; x < target.size.width; x += lanes) {
        Floats rx = hn::Zero(floats);
        Floats ry = hn::Mul(load(sums.slope + x), splat(taps.taps[0].smooth));
        Floats xx = hn::Mul(load(sums.smooth + x), splat(taps.taps[0].curve));
        Floats xy = hn::Zero(floats);
        Floats yy = hn::Mul(load(sums.curve + x), splat(taps.taps[0].smooth));
        for (int i = 1; i <= taps.radius; ++i) {
            const DerivativeTaps::Tap& tap = taps.taps[i];
            const Floats smoothLeft = load(sums.smooth + x - i);
            const Floats smoothRight = load(sums.smooth + x + i);
            const Floats slopeLeft = load(sums.slope + x - i);
            const Floats slopeRight = load(sums.slope + x + i);
            rx = hn::MulAdd(hn::Sub(smoothRight, smoothLeft), splat(tap.slope), rx);
            ry = hn::MulAdd(hn::Add(slopeRight, slopeLeft), splat(tap.smooth), ry);
            xx = hn::MulAdd(hn::Add(smoothRight, smoothLeft), splat(tap.curve), xx);
            xy = hn::MulAdd(hn::Sub(slopeRight, slopeLeft), splat(tap.slope), xy);
            yy = hn::MulAdd(hn::Add(load(sums.curve + x + i), load(sums.curve + x - i)), splat(tap.smooth),
                            yy);
        }
        const Floats mean = hn::Mul(hn::Add(xx, yy), splat(0.5F));
        const Floats half = hn::Mul(hn::Sub(xx, yy), splat(0.5F));
        const Floats spread = hn::Sqrt(hn::MulAdd(half, half, hn::Mul(xy, xy)));
        const Floats curvature =
            hn::IfThenElse(hn::Gt(mean, hn::Zero(floats)), hn::Add(mean, spread), hn::Sub(mean, spread));
        store(hn::Max(hn::Mul(curvature, splat(taps.polarity)), hn::Zero(floats)),
              &target(x, y, RidgeStrength));
        store(rx, &target(x, y, RidgeX));
        store(ry, &target(x, y, RidgeY));
        store(xx, &target(x, y, RidgeXx));
        store(xy, &target(x, y, RidgeXy));
        store(yy, &target(x, y, RidgeYy));
    }
}

} // namespace daub::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace daub::cpu {

HWY_EXPORT(ridgeRow);

void CpuBackend::ridgeDerivatives(ConstFloatPlanes grey, const DerivativeTaps& taps, FloatPlanes target) {
    const int margin = roundUp(taps.radius, rowAlignment);
    forEachRange(grey.size.height, [&](int begin, int end) {
        const WorkingRows lines(grey.rowStride + 2 * margin, 3);
        std::vector<const float*> rows;
        for (int y = begin - taps.radius; y < end + taps.radius; ++y) {
            rows.push_back(grey.row(mirrored(y, grey.size.height)));
        }
        for (int y = begin; y < end; ++y) {
            HWY_DYNAMIC_DISPATCH(ridgeRow)(&rows[y - begin + taps.radius], taps, lines, margin, target, y);
        }
    });
}

} // namespace daub::cpu
#endif
