// The context stage's votes.
#include "engine/base/parallel.h"
#include "engine/compute/formulas/layer.h"
#include "engine/cpu/kernels.h"

#include <algorithm>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/votes.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace daub::cpu::HWY_NAMESPACE {

constexpr int votersAtOnce = 8;

HWY_INLINE Floats affinityAt(Floats squaredDistance) {
    Floats weight =
        hn::Div(splat(affinity::scale * affinity::spread),
                hn::Add(hn::Min(squaredDistance, splat(affinity::farthest)), splat(affinity::spread)));
#pragma GCC unroll 4
    for (int squaring = 0; squaring < affinity::squarings; ++squaring) {
        weight = hn::Mul(weight, weight);
    }
    return weight;
}

/// Each block of the table holds its voters' features, then their ballots.
void voteRow(const ConstFloatPlanes& points, const std::vector<float>& table, int y,
             const FloatPlanes& target) {
    std::vector<float> here(static_cast<std::size_t>(points.count + target.count) * lanes);
    float* sums = &here[points.count * lanes];
    for (int x = 0; x < points.size.width; x += lanes) {
        std::ranges::fill(here, 0.0F);
        for (int feature = 0; feature < points.count; ++feature) {
            store(hn::IfThenElseZero(before(points.size.width, x), load(&points(x, y, feature))),
                  &here[feature * lanes]);
        }
        for (const float* entry = table.data(); entry != table.data() + table.size();) {
            Floats weights[votersAtOnce];
#pragma GCC unroll 8
            for (Floats& weight : weights) {
                weight = hn::Zero(floats);
            }
            for (int feature = 0; feature < points.count; ++feature) {
                const Floats value = load(&here[feature * lanes]);
#pragma GCC unroll 8
                for (Floats& squared : weights) {
                    const Floats difference = hn::Sub(value, splat(*entry++));
                    squared = hn::MulAdd(difference, difference, squared);
                }
            }
#pragma GCC unroll 8
            for (Floats& weight : weights) {
                weight = affinityAt(weight);
            }
            for (int label = 0; label < target.count; ++label) {
                Floats sum = hn::Zero(floats);
#pragma GCC unroll 8
                for (const Floats& weight : weights) {
                    sum = hn::MulAdd(weight, splat(*entry++), sum);
                }
                store(hn::Add(sum, load(sums + label * lanes)), sums + label * lanes);
            }
        }
        for (int label = 0; label < target.count; ++label) {
            store(load(sums + label * lanes), &target(x, y, label));
        }
    }
}

void vote(const ConstFloatPlanes& points, const ConstFloatPlanes& voters, const ConstFloatPlanes& ballots,
          const FloatPlanes& target) {
    std::vector<float> table;
    for (int first = 0; first < voters.size.width; first += votersAtOnce) {
        for (const ConstFloatPlanes& rows : {voters, ballots}) {
            for (int plane = 0; plane < rows.count; ++plane) {
                for (int voter = first; voter < first + votersAtOnce; ++voter) {
                    table.push_back(voter < rows.size.width ? rows(voter, 0, plane) : 0);
                }
            }
        }
    }
    forEachIndex(points.size.height, [&](int y) { voteRow(points, table, y, target); });
}

} // namespace daub::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace daub::cpu {

HWY_EXPORT(vote);

void CpuBackend::vote(ConstFloatPlanes points, ConstFloatPlanes voters, ConstFloatPlanes ballots,
                      FloatPlanes target) {
    HWY_DYNAMIC_DISPATCH(vote)(points, voters, ballots, target);
}

} // namespace daub::cpu
#endif
