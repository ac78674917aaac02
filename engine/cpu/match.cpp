// HMAX's comparisons of blocks with filters, and the ranges of planes.
#include "engine/base/parallel.h"
#include "engine/compute/formulas/hmax_jobs.h"
#include "engine/cpu/kernels.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/match.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/vectors-inl.h"
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace daub::cpu::HWY_NAMESPACE {

constexpr int groupSize = BankView::groupSize;
/// Two vectors of positions give enough independent sums to keep the multipliers busy.
constexpr int vectorsAtOnce = 2;

template <Match::Kind Kind>
void matchGroup(const ConstFloatPlanes source, const BankView bank, float falloff, int group, int y,
                const FloatPlanes target) {
    const int filters = std::min(groupSize, bank.count - group * groupSize);
    const int lastX = (target.size.width - 1) / lanes * lanes;
    for (int x = 0; x <= lastX; x += vectorsAtOnce * lanes) {
        const int xs[vectorsAtOnce] = {x, std::min(x + lanes, lastX)};
        Floats sums[vectorsAtOnce][groupSize + 1];
#pragma GCC unroll 10
        for (int index = 0; index < vectorsAtOnce * (groupSize + 1); ++index) {
            sums[index % vectorsAtOnce][index / vectorsAtOnce] = hn::Zero(floats);
        }
        const float* weights = bank.group(group, source.count);
        for (int channel = 0; channel < source.count; ++channel) {
            for (int j = 0; j < bank.side; ++j) {
                const float* row = source.row(y + j, channel);
                for (int i = 0; i < bank.side; ++i, weights += groupSize) {
#pragma GCC unroll 2
                    for (int vector = 0; vector < vectorsAtOnce; ++vector) {
                        const Floats value = load(row + xs[vector] + i);
                        Floats(&own)[groupSize + 1] = sums[vector];
#pragma GCC unroll 4
                        for (int filter = 0; filter < groupSize; ++filter) {
                            const Floats weight = splat(weights[filter]);
                            const Floats difference = hn::Sub(value, weight);
                            own[filter] = Kind == Match::Distance
                                              ? hn::MulAdd(difference, difference, own[filter])
                                              : hn::MulAdd(value, weight, own[filter]);
                        }
                        own[groupSize] = hn::MulAdd(value, value, own[groupSize]);
                    }
                }
            }
        }
#pragma GCC unroll 8
        for (int index = 0; index < vectorsAtOnce * groupSize; ++index) {
            const int vector = index % vectorsAtOnce;
            const int filter = index / vectorsAtOnce;
            const Floats sum = sums[vector][filter];
            const Floats result =
                Kind == Match::Distance
                    ? hn::Exp(floats, hn::Max(hn::Mul(sum, splat(-falloff)), splat(Match::leastExponent)))
                    : hn::Div(hn::Abs(sum), hn::Sqrt(hn::Add(sums[vector][groupSize], splat(hmaxEpsilon))));
            if (filter < filters) {
                store(result, &target(xs[vector], y, group * groupSize + filter));
            }
        }
    }
}

void matchRow(const ConstFloatPlanes& source, const BankView& bank, Match match, int group, int y,
              const FloatPlanes& target) {
    (match.kind == Match::Distance
         ? matchGroup<Match::Distance>
         : matchGroup<Match::Correlation>)(source, bank, match.falloff, group, y, target);
}

ValueRange planeRange(const ConstFloatPlanes& plane) {
    const Floats first = splat(plane(0, 0));
    Floats low = first;
    Floats high = first;
    for (int y = 0; y < plane.size.height; ++y) {
        for (int x = 0; x < plane.size.width; x += lanes) {
            const Floats value = hn::IfThenElse(before(plane.size.width, x), load(&plane(x, y)), first);
            low = hn::Min(low, value);
            high = hn::Max(high, value);
        }
    }
    return {hn::GetLane(hn::MinOfLanes(floats, low)), hn::GetLane(hn::MaxOfLanes(floats, high))};
}

} // namespace daub::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace daub::cpu {

HWY_EXPORT(matchRow);
HWY_EXPORT(planeRange);

void CpuBackend::matchFilters(ConstFloatPlanes source, const BankView& bank, Match match,
                              FloatPlanes target) {
    const int groups = bank.groupCount();
    forEachIndex(target.size.height * groups, [&](int index) {
        HWY_DYNAMIC_DISPATCH(matchRow)(source, bank, match, index % groups, index / groups, target);
    });
}

std::vector<ValueRange> CpuBackend::ranges(ConstFloatPlanes planes) {
    std::vector<ValueRange> found(planes.count);
    forEachIndex(planes.count,
                 [&](int plane) { found[plane] = HWY_DYNAMIC_DISPATCH(planeRange)(planes.slice(plane)); });
    return found;
}

} // namespace daub::cpu
#endif
