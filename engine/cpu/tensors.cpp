// Matrix products, and the layers that are made of them.
#include "engine/base/parallel.h"
#include "engine/compute/formulas/dense.h"
#include "engine/cpu/kernels.h"

#include <algorithm>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/tensors.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/vectors-inl.h"
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace daub::cpu::HWY_NAMESPACE {

constexpr int rowsAtOnce = 6;
/// As many as leave registers for the sums of those rows.
constexpr int panelVectors = lanes == rowAlignment ? 4 : 2;
constexpr int panelWidth = panelVectors * lanes;

/// Copies up to a panel's width of columns, so that a product finds them side by side in the cache.
void packPanel(const ConstFloatPlanes& source, std::ptrdiff_t first, int columns, float gain, float* panel) {
    for (int plane = 0; plane < source.count; ++plane, panel += panelWidth) {
        const float* row = source.row(0, plane) + first;
        for (int x = 0; x < panelWidth; x += lanes) {
            const Floats value = x < columns ? load(row + x) : splat(0);
            store(hn::IfThenElseZero(before(columns, x), hn::Mul(value, splat(gain))), panel + x);
        }
    }
}

/// Multiplies rows of a matrix with a panel, and calls `write(row, x, sum)` for each vector of the product.
template <int Vectors = panelVectors, typename Write>
HWY_INLINE void multiplyPanel(const float* matrix, std::ptrdiff_t rowStride, int rows, int inner,
                              const float* panel, Write write) {
    for (int first = 0; first < rows; first += rowsAtOnce) {
        const float* factors[rowsAtOnce];
        Floats sums[rowsAtOnce][Vectors];
#pragma GCC unroll 6
        for (int row = 0; row < rowsAtOnce; ++row) {
            factors[row] = matrix + lesser(first + row, rows - 1) * rowStride;
#pragma GCC unroll 4
            for (Floats& sum : sums[row]) {
                sum = splat(0);
            }
        }
        const float* column = panel;
        for (int k = 0; k < inner; ++k, column += panelWidth) {
#pragma GCC unroll 6
            for (int row = 0; row < rowsAtOnce; ++row) {
                const Floats factor = splat(factors[row][k]);
#pragma GCC unroll 4
                for (int vector = 0; vector < Vectors; ++vector) {
                    sums[row][vector] = hn::MulAdd(load(column + vector * lanes), factor, sums[row][vector]);
                }
            }
        }
        float product[rowsAtOnce][Vectors * lanes];
#pragma GCC unroll 24
        for (int index = 0; index < rowsAtOnce * Vectors; ++index) {
            store(sums[index / Vectors][index % Vectors], &product[index / Vectors][index % Vectors * lanes]);
        }
        for (int row = 0; row < lesser(rowsAtOnce, rows - first); ++row) {
            for (int x = 0; x < Vectors * lanes; x += lanes) {
                write(first + row, x, load(&product[row][x]));
            }
        }
    }
}

HWY_INLINE Floats geluOf(Floats value) {
    const Floats x = hn::Min(hn::Mul(hn::Abs(value), splat(rootOfHalf)), splat(erfcReach));
    Floats power = splat(0);
#pragma GCC unroll 7
    for (int term = 0; term < erfcTermCount; ++term) {
        power = hn::MulAdd(power, x, splat(erfcTerm(term)));
    }
#pragma GCC unroll 4
    for (int squaring = 0; squaring < 4; ++squaring) {
        power = hn::Mul(power, power);
    }
    return hn::NegMulAdd(splat(0.5F), hn::Div(hn::Abs(value), power), hn::Max(value, splat(0)));
}

struct DenseWriter {
    const Dense& layer;
    int firstOutput;
    int columns;
    float* target;
    std::ptrdiff_t planeStride;

    HWY_INLINE void operator()(int row, int x, Floats sum) const {
        if (x >= columns) {
            return;
        }
        const int output = firstOutput + row;
        float* result = target + output * planeStride + x;
        sum = hn::Add(sum, splat(layer.biasOf(output)));
        sum = hn::Mul(sum, splat(layer.gainOf(output)));
        store(layer.output == DenseOutput::Plain       ? sum
              : layer.output == DenseOutput::Rectified ? hn::Max(sum, splat(0))
              : layer.output == DenseOutput::Gelu      ? geluOf(sum)
                                                       : hn::Add(sum, load(result)),
              result);
    }
};

void dense(const ConstFloatPlanes& source, const Dense& layer, const FloatPlanes& target) {
    constexpr int outputsPerTask = 384;
    const auto length = static_cast<int>(source.rowStride * source.size.height);
    const int panels = ceilDiv(length, panelWidth);
    forEachRange(panels * ceilDiv(target.count, outputsPerTask), [&](int begin, int end) HWY_ATTR {
        std::vector<float> panel(static_cast<std::size_t>(source.count) * panelWidth);
        for (int task = begin; task < end; ++task) {
            const int x = task % panels * panelWidth;
            const int output = task / panels * outputsPerTask;
            const int rows = lesser(outputsPerTask, target.count - output);
            const DenseWriter writer{layer, output, lesser(panelWidth, length - x), target.data + x,
                                     target.planeStride};
            const float* weights = layer.weights + output * layer.rowStride;
            packPanel(source, x, writer.columns, 1, panel.data());
            if (writer.columns <= lanes) {
                multiplyPanel<1>(weights, layer.rowStride, rows, source.count, panel.data(), writer);
            } else {
                multiplyPanel(weights, layer.rowStride, rows, source.count, panel.data(), writer);
            }
        }
    });
}

void layerNorm(const ConstFloatPlanes& source, const LayerNorm& layer, const FloatPlanes& target) {
    const auto length = static_cast<int>(source.rowStride * source.size.height);
    forEachRange(ceilDiv(length, panelWidth), [&](int begin, int end) HWY_ATTR {
        std::vector<float> panel(static_cast<std::size_t>(source.count) * panelWidth);
        const Floats share = splat(1 / static_cast<float>(source.count));
        for (int first = begin * panelWidth; first < end * panelWidth; first += panelWidth) {
            const int columns = lesser(panelWidth, length - first);
            packPanel(source, first, columns, 1, panel.data());
            for (int x = 0; x < columns; x += lanes) {
                Floats mean = splat(0);
                for (int plane = 0; plane < source.count; ++plane) {
                    mean = hn::MulAdd(load(&panel[plane * panelWidth + x]), share, mean);
                }
                Floats squares = splat(0);
                for (int plane = 0; plane < source.count; ++plane) {
                    const Floats offset = hn::Sub(load(&panel[plane * panelWidth + x]), mean);
                    squares = hn::MulAdd(offset, offset, squares);
                }
                const Floats scale =
                    hn::Div(splat(1), hn::Sqrt(hn::MulAdd(squares, share, splat(layer.epsilon))));
                for (int plane = 0; plane < source.count; ++plane) {
                    const Floats value = hn::Mul(hn::Sub(load(&panel[plane * panelWidth + x]), mean), scale);
                    store(hn::MulAdd(value, splat(layer.gains[plane]), splat(layer.biases[plane])),
                          target.row(0, plane) + first + x);
                }
            }
        }
    });
}

/// One head's attention for a panel of queries. The softmax is kept up to date as the keys pass in batches.
class PanelAttention {
public:
    explicit PanelAttention(int depth)
        : mDepth(depth), mQueries(static_cast<std::size_t>(depth) * panelWidth), mSums(mQueries.size()) {}

    /// The keys have their channels side by side.
    void run(const ConstFloatPlanes& queries, const float* keys, const ConstFloatPlanes& values,
             const FloatPlanes& target) {
        packPanel(queries, 0, queries.size.width, 1 / std::sqrt(static_cast<float>(mDepth)), mQueries.data());
        std::ranges::fill(mSums, 0.0F);
        std::ranges::fill(mTotals, 0.0F);
        std::ranges::fill(mPeaks, -1e30F);
        for (int first = 0; first < values.size.width; first += keysAtOnce) {
            const int count = lesser(keysAtOnce, values.size.width - first);
            multiplyPanel(
                keys + static_cast<std::ptrdiff_t>(first) * mDepth, mDepth, count, mDepth, mQueries.data(),
                [&](int key, int x, Floats sum) HWY_ATTR { store(sum, &mWeights[key * panelWidth + x]); });
            weigh(count);
            multiplyPanel(values.data + first, values.planeStride, mDepth, count, mWeights.data(),
                          [&](int channel, int x, Floats sum) HWY_ATTR {
                              float* kept = &mSums[channel * panelWidth + x];
                              store(hn::MulAdd(load(kept), load(mDecays + x), sum), kept);
                          });
        }
        for (int channel = 0; channel < mDepth; ++channel) {
            for (int x = 0; x < queries.size.width; x += lanes) {
                store(hn::Div(load(&mSums[channel * panelWidth + x]), load(mTotals + x)),
                      &target(x, 0, channel));
            }
        }
    }

private:
    static constexpr int keysAtOnce = 96;

    /// Smaller weights count for nothing, and would lead to subnormal numbers, which are slow.
    static HWY_INLINE Floats weightOf(Floats logarithm) {
        return hn::Exp(floats, hn::Max(logarithm, splat(-30)));
    }

    void weigh(int keys) {
        for (int x = 0; x < panelWidth; x += lanes) {
            Floats peak = load(mPeaks + x);
            for (int key = 0; key < keys; ++key) {
                peak = hn::Max(peak, load(&mWeights[key * panelWidth + x]));
            }
            const Floats decay = weightOf(hn::Sub(load(mPeaks + x), peak));
            Floats sum = hn::Mul(load(mTotals + x), decay);
            for (int key = 0; key < keys; ++key) {
                const Floats weight = weightOf(hn::Sub(load(&mWeights[key * panelWidth + x]), peak));
                store(weight, &mWeights[key * panelWidth + x]);
                sum = hn::Add(sum, weight);
            }
            store(peak, mPeaks + x);
            store(decay, mDecays + x);
            store(sum, mTotals + x);
        }
    }

    int mDepth;
    std::vector<float> mQueries;
    std::vector<float> mSums;
    std::vector<float> mWeights = std::vector<float>(std::size_t{keysAtOnce} * panelWidth);
    float mPeaks[panelWidth] = {};
    float mDecays[panelWidth] = {};
    float mTotals[panelWidth] = {};
};

void attention(const ConstFloatPlanes& queries, const ConstFloatPlanes& keys, const ConstFloatPlanes& values,
               int heads, const FloatPlanes& target) {
    const int depth = queries.count / heads;
    const int panels = ceilDiv(queries.size.width, panelWidth);
    forEachIndex(queries.size.height * heads, [&](int group) HWY_ATTR {
        const int y = group / heads;
        const int plane = group % heads * depth;
        std::vector<float> byKey(static_cast<std::size_t>(keys.size.width) * depth);
        for (int channel = 0; channel < depth; ++channel) {
            for (int key = 0; key < keys.size.width; ++key) {
                byKey[key * depth + channel] = keys(key, y, plane + channel);
            }
        }
        forEachRange(panels, [&](int begin, int end) HWY_ATTR {
            PanelAttention head(depth);
            for (int x = begin * panelWidth; x < end * panelWidth; x += panelWidth) {
                const Rect part{x, y, lesser(panelWidth, queries.size.width - x), 1};
                head.run(queries.slice(plane, depth).crop(part), byKey.data(),
                         values.slice(plane, depth).crop({0, y, values.size.width, 1}),
                         target.slice(plane, depth).crop(part));
            }
        });
    });
}

} // namespace daub::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace daub::cpu {

HWY_EXPORT(dense);
HWY_EXPORT(layerNorm);
HWY_EXPORT(attention);

void CpuBackend::applyDense(ConstFloatPlanes source, const Dense& layer, FloatPlanes target) {
    HWY_DYNAMIC_DISPATCH(dense)(source, layer, target);
}

void CpuBackend::normalise(ConstFloatPlanes source, const LayerNorm& layer, FloatPlanes target) {
    HWY_DYNAMIC_DISPATCH(layerNorm)(source, layer, target);
}

void CpuBackend::attend(ConstFloatPlanes queries, ConstFloatPlanes keys, ConstFloatPlanes values, int heads,
                        FloatPlanes target) {
    HWY_DYNAMIC_DISPATCH(attention)(queries, keys, values, heads, target);
}

} // namespace daub::cpu
#endif
