// Short separable filters, a row at a time: down the columns into a line, then along that line.
#include "engine/base/parallel.h"
#include "engine/compute/formulas/separable.h"
#include "engine/cpu/kernels.h"
#include "engine/cpu/working_rows.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/convolve.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace daub::cpu::HWY_NAMESPACE {

using Axis = AxisFilter<float>;

template <int Radius>
void filterColumns(const ConstFloatPlanes& source, const Axis& axis, int y, float* HWY_RESTRICT line) {
    constexpr int length = 2 * Radius + 1;
    const float* rows[length];
    Floats taps[length];
    const float gain = axis.gain(y, source.size.height);
    for (int j = 0; j < length; ++j) {
        const int row = axis.sourceIndex(y + j - Radius, source.size.height);
        rows[j] = source.row(row == Axis::outside ? y : row);
        taps[j] = splat(row == Axis::outside ? 0 : gain * axis.tap(y, j - Radius));
    }
    for (int x = 0, width = source.size.width; x < width; x += lanes) {
        Floats sum = hn::Mul(load(rows[0] + x), taps[0]);
#pragma GCC unroll 8
        for (int j = 1; j < length; ++j) {
            sum = hn::MulAdd(load(rows[j] + x), taps[j], sum);
        }
        store(sum, line + x);
    }
}

/// Writes exactly `width` values.
template <int Radius>
void filterLine(const float* line, int width, const Axis& axis, float* HWY_RESTRICT target) {
    constexpr int length = 2 * Radius + 1;
    // Even and odd outputs take turns along a vector; a vector of one lane needs a second set of taps.
    constexpr int sets = lanes == 1 ? 2 : 1;
    Floats taps[sets][length];
    float buffer[lanes];
    for (int set = 0; set < sets; ++set) {
        for (int i = 0; i < length; ++i) {
            for (int lane = 0; lane < lanes; ++lane) {
                buffer[lane] = axis.tap(set + lane, i - Radius);
            }
            taps[set][i] = load(buffer);
        }
    }
    for (int x = 0; x < width; x += lanes) {
        Floats sum = hn::Mul(load(line + x - Radius), taps[x % sets][0]);
#pragma GCC unroll 8
        for (int i = 1; i < length; ++i) {
            sum = hn::MulAdd(load(line + x + i - Radius), taps[x % sets][i], sum);
        }
        if (x + lanes <= width) {
            store(sum, target + x);
        } else {
            store(sum, buffer);
            std::copy_n(buffer, width - x, target + x);
        }
    }
    for (int i = 0; i < std::min(Radius, width); ++i) {
        target[i] *= axis.gain(i, width);
        if (const int x = width - 1 - i; x >= Radius) {
            target[x] *= axis.gain(x, width);
        }
    }
}

void interleaveHalves(const float* HWY_RESTRICT halves, int half, float* HWY_RESTRICT line) {
    for (int i = 0; i < half; ++i) {
        line[2 * i] = halves[i];
        line[2 * i + 1] = halves[half + i];
    }
}

void takeEverySecond(const float* HWY_RESTRICT line, int count, float* HWY_RESTRICT target) {
    for (int i = 0; i < count; ++i) {
        target[i] = line[2 * i];
    }
}

/// Both lines have room for a padded row, and `line` for the greatest radius on either side too.
void convolveRow(const ConstFloatPlanes& source, const Separable<float>& filter, int y, float* line,
                 float* spare, float* target) {
    constexpr std::array downColumns{filterColumns<0>, filterColumns<1>, filterColumns<2>, filterColumns<4>,
                                     filterColumns<4>};
    constexpr std::array alongLine{filterLine<0>, filterLine<1>, filterLine<2>, filterLine<4>, filterLine<4>};
    const int width = source.size.width;
    const SeparableKind kind = filter.x.kind;

    downColumns[filter.y.radius](source, filter.y, y, kind == SeparableKind::Synthesise ? spare : line);
    if (kind == SeparableKind::Synthesise) {
        interleaveHalves(spare, width / 2, line);
    }
    for (int i = 1; i <= Axis::mostRadius; ++i) {
        for (const int x : {-i, width - 1 + i}) {
            line[x] = filter.x.renormalises() ? 0 : line[mirrored(x, width)];
        }
    }
    const bool splits = kind == SeparableKind::Decimate || kind == SeparableKind::Analyse;
    alongLine[filter.x.radius](line, width, filter.x, splits ? spare : target);
    if (splits) {
        takeEverySecond(spare, width / 2, target);
    }
    if (kind == SeparableKind::Analyse) {
        takeEverySecond(spare + 1, width / 2, target + width / 2);
    }
}

} // namespace daub::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace daub::cpu {

HWY_EXPORT(convolveRow);

void CpuBackend::convolve(ConstFloatPlanes source, const Separable<float>& filter, FloatPlanes target) {
    const int height = source.size.height;
    const int room = roundUp(source.size.width, rowAlignment) + 2 * rowAlignment;
    forEachRange(height * source.count, [&](int begin, int end) {
        const WorkingRows lines(room, 2);
        for (int row = begin; row < end; ++row) {
            const int y = row % height;
            const int plane = row / height;
            if (const int kept = filter.y.targetIndex(y, height); kept != AxisFilter<float>::outside) {
                HWY_DYNAMIC_DISPATCH(convolveRow)
                (source.slice(plane), filter, y, lines[0] + rowAlignment, lines[1], target.row(kept, plane));
            }
        }
    });
}

} // namespace daub::cpu
#endif
