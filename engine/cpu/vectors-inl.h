// The vector types and small functions that the kernels share, compiled once for each instruction set.
#if defined(DAUB_CPU_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DAUB_CPU_VECTORS_INL_H
#undef DAUB_CPU_VECTORS_INL_H
#else
#define DAUB_CPU_VECTORS_INL_H
#endif

#include "engine/compute/device_raster.h"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace daub::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, rowAlignment>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using FloatMask = hn::Mask<FloatTag>;
constexpr FloatTag floats;
constexpr IntTag ints;
constexpr int lanes = static_cast<int>(hn::MaxLanes(floats));

HWY_INLINE Floats splat(float value) {
    return hn::Set(floats, value);
}

HWY_INLINE Floats load(const float* source) {
    return hn::LoadU(floats, source);
}

HWY_INLINE void store(Floats value, float* target) {
    hn::StoreU(value, floats, target);
}

/// x, x + 1, x + 2 and so on.
HWY_INLINE Floats columns(int x) {
    return hn::Add(hn::Iota(floats, 0), splat(static_cast<float>(x)));
}

/// Which of the columns from x on are left of `end`.
HWY_INLINE FloatMask before(int end, int x) {
    return hn::Lt(hn::Iota(floats, 0), splat(static_cast<float>(end - x)));
}

HWY_INLINE float total(Floats value) {
    return hn::GetLane(hn::SumOfLanes(floats, value));
}

/// The squared length of the forward differences at (x, y), which are zero across the far edges.
HWY_INLINE Floats squaredGradient(const ConstFloatPlanes& planes, int x, int y, int plane) {
    const float* here = &planes(x, y, plane);
    const float* below = y + 1 < planes.size.height ? here + planes.rowStride : here;
    const Floats dx =
        hn::IfThenElseZero(before(planes.size.width - 1, x), hn::Sub(load(here + 1), load(here)));
    const Floats dy = hn::Sub(load(below), load(here));
    return hn::MulAdd(dx, dx, hn::Mul(dy, dy));
}

} // namespace daub::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
