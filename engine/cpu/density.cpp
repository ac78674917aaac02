// Kernel densities, and the costs that follow from them.
#include "engine/base/parallel.h"
#include "engine/compute/formulas/constants.h"
#include "engine/compute/formulas/kernel_table.h"
#include "engine/cpu/kernels.h"

#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/density.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/vectors-inl.h"
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace daub::cpu::HWY_NAMESPACE {

// Loops over a block are unrolled by pragma, since otherwise its exponents stay in memory.
constexpr int blockSize = KernelTable::blockSize;

/// 2^x for x <= 0, within 0.01%, at a third of the cost of the library's Exp.
HWY_INLINE Floats roughExp2(Floats x) {
    // Adding 1.5 * 2^23 rounds to an integer and leaves it in the low bits.
    const Floats rounder = splat(12582912.0F);
    const Floats bounded = hn::Max(x, splat(-100));
    const Floats shifted = hn::Add(bounded, rounder);
    const Floats fraction = hn::Sub(bounded, hn::Sub(shifted, rounder));
    Floats value = hn::MulAdd(fraction, splat(0.05500892F), splat(0.24221097F));
    value = hn::MulAdd(value, fraction, splat(0.69328293F));
    value = hn::MulAdd(value, fraction, splat(1));
    return hn::BitCast(floats,
                       hn::Add(hn::BitCast(ints, value), hn::ShiftLeft<23>(hn::BitCast(ints, shifted))));
}

/// Base-2 log-sum-exp, accumulated a block at a time.
struct RunningSum {
    Floats largest;
    Floats sum;

    /// Returns whether the block raised the largest exponent in the first lane.
    HWY_INLINE bool add(const Floats (&exponents)[blockSize]) {
        constexpr float negligible = -16;
        Floats top = exponents[0];
#pragma GCC unroll 8
        for (int j = 1; j < blockSize; ++j) {
            top = hn::Max(top, exponents[j]);
        }
        const Floats lead = hn::Sub(top, largest);
        if (hn::AllTrue(floats, hn::Lt(lead, splat(negligible)))) {
            return false;
        }
        top = hn::Max(top, largest);
        sum = hn::Mul(sum, roughExp2(hn::Sub(largest, top)));
#pragma GCC unroll 8
        for (const Floats& exponent : exponents) {
            sum = hn::Add(sum, roughExp2(hn::Sub(exponent, top)));
        }
        largest = top;
        return hn::GetLane(lead) > 0;
    }
};

/// For one row of pixels, each sample's quadratic form is (xx * dx + linear) * dx + constant.
struct RowForms {
    std::vector<float> linear;
    std::vector<float> constant;

    RowForms(const KernelTable& table, int y)
        : linear(table.blockCount * blockSize), constant(table.blockCount * blockSize) {
        for (int index = 0; index < table.blockCount; ++index) {
            const float* block = table.block(index);
            for (int j = 0; j < blockSize; ++j) {
                const float dy = static_cast<float>(y) - block[KernelTable::Y * blockSize + j];
                linear[index * blockSize + j] = block[KernelTable::Xy * blockSize + j] * dy;
                constant[index * blockSize + j] = block[KernelTable::Yy * blockSize + j] * dy * dy;
            }
        }
    }
};

void logDensityRow(const ConstFloatPlanes& features, const float* distance, const KernelTable& table, int y,
                   float* target) {
    const bool spatial = table.alpha > 0;
    const RowForms forms(table, table.firstRow + y);
    std::vector<float> scaled(table.featureCount * lanes);
    // Starting with the block that suited the previous pixels best makes most others negligible.
    int bestBlock = 0;
    for (int x = 0; x < features.size.width; x += lanes) {
        const FloatMask inside = before(features.size.width, x);
        Floats squared = hn::Zero(floats);
        for (int feature = 0; feature < table.featureCount; ++feature) {
            const Floats centred = hn::Sub(load(&features(x, y, feature)), splat(table.centres()[feature]));
            const Floats value = hn::IfThenElseZero(inside, hn::Mul(centred, splat(table.scales()[feature])));
            store(value, &scaled[feature * lanes]);
            squared = hn::MulAdd(value, value, squared);
        }
        Floats reach = splat(1);
        if (spatial) {
            reach = hn::Max(hn::IfThenElseZero(inside, hn::Mul(load(distance + x), splat(table.alpha))),
                            splat(table.leastReach));
        }
        const Floats falloff = hn::Div(splat(-model::log2OfE / 2), hn::Mul(reach, reach));
        const Floats position = columns(x);

        RunningSum running{splat(KernelTable::absent), hn::Zero(floats)};
        int index = bestBlock;
        for (int visited = 0; visited < table.blockCount; ++visited) {
            const float* block = table.block(index);
            Floats exponents[blockSize];
#pragma GCC unroll 8
            for (int j = 0; j < blockSize; ++j) {
                exponents[j] = splat(block[KernelTable::Bias * blockSize + j]);
            }
            if (spatial) {
#pragma GCC unroll 8
                for (int j = 0; j < blockSize; ++j) {
                    const Floats dx = hn::Sub(position, splat(block[KernelTable::X * blockSize + j]));
                    const Floats slope = hn::MulAdd(dx, splat(block[KernelTable::Xx * blockSize + j]),
                                                    splat(forms.linear[index * blockSize + j]));
                    const Floats form = hn::MulAdd(slope, dx, splat(forms.constant[index * blockSize + j]));
                    exponents[j] = hn::MulAdd(form, falloff, exponents[j]);
                }
            }
            const float* coefficients = block + KernelTable::Coefficients * blockSize;
            for (int feature = 0; feature < table.featureCount; ++feature, coefficients += blockSize) {
                const Floats value = load(&scaled[feature * lanes]);
#pragma GCC unroll 8
                for (int j = 0; j < blockSize; ++j) {
                    exponents[j] = hn::MulAdd(value, splat(coefficients[j]), exponents[j]);
                }
            }
            bestBlock = running.add(exponents) ? index : bestBlock;
            index = index + 1 < table.blockCount ? index + 1 : 0;
        }

        Floats result = hn::MulAdd(running.largest, splat(model::lnOf2), hn::Mul(squared, splat(-0.5F)));
        result = hn::Add(result, hn::Add(hn::Log(floats, running.sum), splat(table.logNormaliser)));
        store(hn::NegMulAdd(hn::Log(floats, reach), splat(model::reachExponent), result), target + x);
    }
}

void costRow(const ConstFloatPlanes& scores, const LabelId* strokes, const PlaneLabels& planes, float lambda,
             int y, const FloatPlanes& target) {
    const hn::Rebind<LabelId, FloatTag> ids;
    for (int x = 0; x < target.size.width; x += lanes) {
        Floats largest = load(&scores(x, y, 0));
        for (int plane = 1; plane < target.count; ++plane) {
            largest = hn::Max(largest, load(&scores(x, y, plane)));
        }
        Floats sum = hn::Zero(floats);
        for (int plane = 0; plane < target.count; ++plane) {
            sum = hn::Add(sum, hn::Exp(floats, hn::Sub(load(&scores(x, y, plane)), largest)));
        }
        const Floats logSum = hn::Log(floats, sum);
        const Floats painted = hn::ConvertTo(floats, hn::PromoteTo(ints, hn::LoadU(ids, strokes + x)));
        const FloatMask free = hn::Eq(painted, splat(unpainted));
        for (int plane = 0; plane < target.count; ++plane) {
            const Floats surprise = hn::Add(hn::Sub(largest, load(&scores(x, y, plane))), logSum);
            const Floats softened =
                hn::Log(floats, hn::MulAdd(surprise, splat(1 / model::costSoftening), splat(1)));
            const Floats constrained =
                hn::IfThenZeroElse(hn::Eq(painted, splat(planes.ids[plane])), splat(model::forbiddenCost));
            store(hn::IfThenElse(free, hn::Mul(softened, splat(model::costSoftening / lambda)), constrained),
                  &target(x, y, plane));
        }
    }
}

} // namespace daub::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace daub::cpu {

HWY_EXPORT(logDensityRow);
HWY_EXPORT(costRow);

void CpuBackend::logDensity(ConstFloatPlanes features, ConstFloatPlanes distance, const KernelTable& table,
                            FloatPlanes target) {
    forEachIndex(target.size.height, [&](int y) {
        HWY_DYNAMIC_DISPATCH(logDensityRow)(features, distance.row(y), table, y, target.row(y));
    });
}

void CpuBackend::cost(ConstFloatPlanes scores, ConstLabelPlane strokes, const PlaneLabels& planes,
                      float lambda, FloatPlanes target) {
    forEachIndex(target.size.height, [&](int y) {
        HWY_DYNAMIC_DISPATCH(costRow)(scores, strokes.row(y), planes, lambda, y, target);
    });
}

} // namespace daub::cpu
#endif
