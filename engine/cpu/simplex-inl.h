// The projection onto the unit simplex is max(v - threshold, 0); these find the threshold.
#if defined(DAUB_CPU_SIMPLEX_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DAUB_CPU_SIMPLEX_INL_H
#undef DAUB_CPU_SIMPLEX_INL_H
#else
#define DAUB_CPU_SIMPLEX_INL_H
#endif

#include "engine/compute/formulas/sorting_network.h"
#include "engine/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace daub::cpu::HWY_NAMESPACE {

HWY_INLINE void orderDescending(Floats& first, Floats& second) {
    const Floats larger = hn::Max(first, second);
    second = hn::Min(first, second);
    first = larger;
}

template <int N, int... Step>
HWY_INLINE void sortDescending(Floats (&values)[N], std::integer_sequence<int, Step...> /*steps*/) {
    (orderDescending(values[firstCompared<N, Step>], values[secondCompared<N, Step>]), ...);
}

/// The threshold is the largest of (sum of the k largest values - 1) / k.
template <int N>
HWY_INLINE Floats thresholdBySorting(const Floats* values) {
    Floats sorted[N];
    for (int i = 0; i < N; ++i) {
        sorted[i] = values[i];
    }
    sortDescending(sorted, SortingSteps<N>{});
    Floats excess = hn::Sub(sorted[0], splat(1));
    Floats threshold = excess;
    for (int i = 1; i < N; ++i) {
        excess = hn::Add(excess, sorted[i]);
        threshold = hn::Max(threshold, hn::Mul(excess, splat(1.0F / static_cast<float>(i + 1))));
    }
    return threshold;
}

/// A guess at the labels that get a share. Any guess bounds the threshold from below.
struct Support {
    Floats excess;
    Floats count;

    static HWY_INLINE Support none() { return {splat(-1), hn::Zero(floats)}; }

    HWY_INLINE void add(FloatMask member, Floats value) {
        excess = hn::Add(excess, hn::IfThenElseZero(member, value));
        count = hn::Add(count, hn::IfThenElseZero(member, splat(1)));
    }
    HWY_INLINE Floats threshold() const { return hn::Div(excess, count); }
};

/// Michelot's method, which raises a lower bound until the set of values above it stops shrinking.
/// The bound from the previous iteration's support is usually right already.
HWY_INLINE Floats thresholdByPruning(const Floats* values, int count, Floats threshold) {
    for (int round = 0; round < count; ++round) {
        Support support = Support::none();
        for (int i = 0; i < count; ++i) {
            support.add(hn::Gt(values[i], threshold), values[i]);
        }
        const Floats raised = support.threshold();
        if (hn::AllFalse(floats, hn::Gt(raised, threshold))) {
            break;
        }
        threshold = hn::Max(threshold, raised);
    }
    return threshold;
}

} // namespace daub::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
