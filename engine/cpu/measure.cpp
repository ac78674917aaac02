// Sums over the whole grid: the energy, the gap and the labels' areas.
#include "engine/base/parallel.h"
#include "engine/compute/formulas/energy.h"
#include "engine/cpu/kernels.h"

#include <mutex>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/measure.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace daub::cpu::HWY_NAMESPACE {

/// The vector form of pixelEnergies, for the relaxations with a closed form.
Energies rowEnergies(const Problem& problem, const ConstState& state, int y) {
    const ConstFloatPlanes u = state.primal();
    const ConstFloatPlanes dualX = state.dualX();
    const ConstFloatPlanes dualY = state.dualY();
    const bool separate = problem.relaxation == Relaxation::Zach;
    Floats primalSum = hn::Zero(floats);
    Floats gapSum = hn::Zero(floats);
    for (int x = 0; x < u.size.width; x += lanes) {
        Floats data = hn::Zero(floats);
        Floats dual = splat(3e38F);
        Floats length = hn::Zero(floats);
        for (int label = 0; label < u.count; ++label) {
            const Floats cost = load(&problem.cost(x, y, label));
            const Floats left = hn::IfThenZeroElse(before(1, x), load(&dualX(x, y, label) - 1));
            const Floats up = y > 0 ? load(&dualY(x, y - 1, label)) : hn::Zero(floats);
            const Floats divergence =
                hn::Add(hn::Sub(load(&dualX(x, y, label)), left), hn::Sub(load(&dualY(x, y, label)), up));
            const Floats squared = squaredGradient(u, x, y, label);
            data = hn::MulAdd(cost, load(&u(x, y, label)), data);
            dual = hn::Min(dual, hn::Sub(cost, divergence));
            length = hn::Add(length, separate ? hn::Sqrt(squared) : squared);
        }
        const Floats radius = hn::Mul(load(&problem.weight(x, y)), splat(dualRadius(problem.relaxation)));
        const Floats primal = hn::MulAdd(radius, separate ? length : hn::Sqrt(length), data);
        const FloatMask inside = before(u.size.width, x);
        primalSum = hn::Add(primalSum, hn::IfThenElseZero(inside, primal));
        gapSum = hn::Add(gapSum, hn::IfThenElseZero(inside, hn::Sub(primal, dual)));
    }
    return {total(primalSum), total(gapSum)};
}

/// The cost below which a label contends, along a row.
void contendingCosts(const Problem& problem, const ConstFloatPlanes& shares, int y, float* bars) {
    for (int x = 0; x < shares.size.width; x += lanes) {
        store(hn::Mul(load(&problem.weight(x, y)), splat(-contendingLead)), bars + x);
    }
    for (int label = 0; label < shares.count; ++label) {
        for (int x = 0; x < shares.size.width; x += lanes) {
            store(hn::MulAdd(load(&shares(x, y, label)), load(&problem.cost(x, y, label)), load(bars + x)),
                  bars + x);
        }
    }
}

void markLabel(const Problem& problem, const ConstFloatPlanes& shares, const ConstFloatPlanes& bars,
               int label, const Tiling& tiling, const Planes<std::uint8_t>& marks) {
    for (int y = 0; y < bars.size.height; ++y) {
        for (int x = 0; x < bars.size.width; x += lanes) {
            const auto anywhere = [&](FloatMask mask) {
                return !hn::AllFalse(floats, hn::And(mask, before(bars.size.width, x)));
            };
            // The same for vectors of any length.
            const Rect area{x - x % rowAlignment, y, rowAlignment, 1};
            const Floats lead = hn::Sub(load(&bars(x, y)), load(&problem.cost(x, y, label)));
            if (anywhere(hn::Or(hn::Gt(load(&shares(x, y, label)), splat(contendingShare)),
                                hn::Gt(lead, splat(bindingLead))))) {
                markTiles(marks, tiling, area, label);
            } else if (anywhere(hn::Gt(lead, hn::Zero(floats)))) {
                markTiles(marks, tiling, area, shares.count + label);
            }
        }
    }
}

void countRow(const LabelId* row, int width, LabelAreas& areas) {
    const hn::ScalableTag<LabelId> ids;
    const auto step = static_cast<int>(hn::Lanes(ids));
    for (int x = 0; x < width; x += step) {
        if (x + step <= width && hn::AllTrue(ids, hn::Eq(hn::LoadU(ids, row + x), hn::Set(ids, row[x])))) {
            areas[row[x]] += step;
            continue;
        }
        for (int i = x; i < lesser(x + step, width); ++i) {
            ++areas[row[i]];
        }
    }
}

} // namespace daub::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace daub::cpu {
namespace {

Energies pairwiseRowEnergies(const Problem& problem, const ConstState& state, int y) {
    std::vector<float> workspace(pairwiseWorkspace(problem));
    Energies sum;
    for (int x = 0; x < problem.size().width; ++x) {
        sum += pixelEnergies(problem, state, x, y, {workspace.data(), 1});
    }
    return sum;
}

} // namespace

HWY_EXPORT(rowEnergies);
HWY_EXPORT(contendingCosts);
HWY_EXPORT(markLabel);
HWY_EXPORT(countRow);

Energies CpuBackend::measure(const Problem& problem, ConstState state) {
    std::vector<Energies> rows(problem.size().height);
    forEachIndex(problem.size().height, [&](int y) {
        rows[y] = problem.relaxation == Relaxation::Chambolle
                      ? pairwiseRowEnergies(problem, state, y)
                      : HWY_DYNAMIC_DISPATCH(rowEnergies)(problem, state, y);
    });
    Energies sum;
    for (const Energies& row : rows) {
        sum += row;
    }
    return sum;
}

void CpuBackend::markContenders(const Problem& problem, ConstFloatPlanes shares, Planes<std::uint8_t> marks) {
    DeviceRaster<float> bars(*this, shares.size);
    forEachIndex(shares.size.height, [&](int y) {
        HWY_DYNAMIC_DISPATCH(contendingCosts)(problem, shares, y, bars.view().row(y));
    });
    forEachIndex(shares.count, [&](int label) {
        HWY_DYNAMIC_DISPATCH(markLabel)(problem, shares, bars.view(), label, tiling(), marks);
    });
}

LabelAreas CpuBackend::countLabels(ConstLabelPlane labels) {
    LabelAreas areas{};
    std::mutex mutex;
    forEachRange(labels.size.height, [&](int begin, int end) {
        LabelAreas part{};
        for (int y = begin; y < end; ++y) {
            HWY_DYNAMIC_DISPATCH(countRow)(labels.row(y), labels.size.width, part);
        }
        const std::scoped_lock lock(mutex);
        for (int id = 0; id < labelIdCount; ++id) {
            areas[id] += part[id];
        }
    });
    return areas;
}

} // namespace daub::cpu
#endif
