// The projection onto the unit simplex is max(v - threshold, 0); these find the threshold.
#if defined(DAUB_CPU_SIMPLEX_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DAUB_CPU_SIMPLEX_INL_H
#undef DAUB_CPU_SIMPLEX_INL_H
#else
#define DAUB_CPU_SIMPLEX_INL_H
#endif

#include "engine/cpu/vectors-inl.h"
#include "engine/formulas/sorting_network.h"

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

/// Michelot's method, which raises a lower bound until the set of values above it stops shrinking.
HWY_INLINE Floats thresholdByPruning(const Floats* values, int count) {
    Floats threshold = values[0];
    for (int i = 1; i < count; ++i) {
        threshold = hn::Max(threshold, values[i]);
    }
    threshold = hn::Sub(threshold, splat(1));
    for (int round = 0; round < count; ++round) {
        Floats excess = splat(-1);
        Floats kept = hn::Zero(floats);
        for (int i = 0; i < count; ++i) {
            const FloatMask above = hn::Gt(values[i], threshold);
            excess = hn::Add(excess, hn::IfThenElseZero(above, values[i]));
            kept = hn::Add(kept, hn::IfThenElseZero(above, splat(1)));
        }
        const Floats raised = hn::Div(excess, kept);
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
