// The networks' 3 x 3 layers. Down the columns they use Winograd's F(4, 3), which gets four rows from six
// products in place of twelve. It evaluates both factors at 0, at two points and their negatives, and at
// infinity.
#include "engine/base/parallel.h"
#include "engine/compute/formulas/layer.h"
#include "engine/cpu/kernels.h"
#include "engine/cpu/working_rows.h"

#include <array>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/layers.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace daub::cpu::HWY_NAMESPACE {

constexpr int bandRows = 4;
constexpr int products = 6;
// These round less than the usual 1 and 2.
constexpr float lowPoint = 0.625F;
constexpr float highPoint = 1.5F;
constexpr float lowSquare = lowPoint * lowPoint;
constexpr float highSquare = highPoint * highPoint;

constexpr int outputsInBlock = NetworkLayer::blockSize;
/// Only AVX-512 has the registers for a whole block's sums.
constexpr int outputsAtOnce = lanes == rowAlignment ? outputsInBlock : outputsInBlock / 2;
constexpr int mostVectors = 3;

/// For each block and product, a block of weights for each input and column.
std::vector<float> transformedWeights(const NetworkLayer& layer) {
    const int ofProduct = 3 * layer.inputs * outputsInBlock;
    std::vector<float> all(static_cast<std::size_t>(layer.outputs / outputsInBlock) * products * ofProduct);
    for (int block = 0; block < layer.outputs / outputsInBlock; ++block) {
        for (int input = 0; input < layer.inputs; ++input) {
            constexpr int rowLength = 3 * outputsInBlock;
            const float* taps = layer.block(block) + outputsInBlock + input * 3 * rowLength;
            float* target = &all[block * products * ofProduct + input * rowLength];
            for (int index = 0; index < rowLength; ++index) {
                const auto valueAt = [&](float point, float otherSquare) {
                    return (taps[index] +
                            point * (taps[rowLength + index] + point * taps[2 * rowLength + index])) /
                           (2 * point * point * (point * point - otherSquare));
                };
                target[index] = taps[index] / (lowSquare * highSquare);
                target[ofProduct + index] = valueAt(lowPoint, highSquare);
                target[2 * ofProduct + index] = valueAt(-lowPoint, highSquare);
                target[3 * ofProduct + index] = valueAt(highPoint, lowSquare);
                target[4 * ofProduct + index] = valueAt(-highPoint, lowSquare);
                target[5 * ofProduct + index] = taps[2 * rowLength + index];
            }
        }
    }
    return all;
}

/// The transformed rows of every input that one band reads, with zeros all round.
class BandInputs {
public:
    BandInputs(int width, int inputs)
        // An odd number of cache lines spreads the rows over the cache's sets.
        : mInputs(inputs), mStride(((ceilDiv(width, rowAlignment) + 1) | 1) * rowAlignment),
          mRows(mStride, products * inputs + 2) {}

    void read(const LayerInputs& source, int label, int labels, int top) {
        const Size size = source.own.size;
        for (int input = 0; input < mInputs; ++input) {
            const ConstFloatPlanes plane = source.plane(input, label, labels);
            const ConstFloatPlanes next = source.plane(lesser(input + 1, mInputs - 1), label, labels);
            const float* from[products];
            for (int row = 0; row < products; ++row) {
                from[row] = size.contains({0, top + row - 1}) ? plane.row(top + row - 1) : mRows[0];
            }
            transform(from, next.data - plane.data, size.width, mRows[1 + input]);
        }
    }

    /// The first input's row; the others follow a stride apart.
    const float* rows(int product) const { return mRows[1 + product * mInputs]; }
    std::ptrdiff_t stride() const { return mStride; }

private:
    HWY_INLINE void transform(const float* const (&from)[products], std::ptrdiff_t ahead, int width,
                              float* target) const {
        const std::ptrdiff_t apart = mInputs * stride();
        for (int x = 0; x < width; x += lanes) {
            Floats values[products];
#pragma GCC unroll 6
            for (int row = 0; row < products; ++row) {
                values[row] = hn::IfThenElseZero(before(width, x), load(from[row] + x));
                // There are more planes than the processor follows by itself.
                __builtin_prefetch(from[row] + x + ahead, 0, 2);
            }
            const auto atEnd = [&](int first) HWY_ATTR {
                return hn::MulAdd(
                    splat(lowSquare * highSquare), values[first],
                    hn::NegMulAdd(splat(lowSquare + highSquare), values[first + 2], values[first + 4]));
            };
            const auto storePair = [&](float point, float otherSquare, int product) HWY_ATTR {
                const Floats even = hn::NegMulAdd(splat(otherSquare), values[2], values[4]);
                const Floats odd = hn::NegMulAdd(splat(otherSquare), values[1], values[3]);
                store(hn::MulAdd(splat(point), odd, even), target + product * apart + x);
                store(hn::NegMulAdd(splat(point), odd, even), target + (product + 1) * apart + x);
            };
            store(atEnd(0), target + x);
            storePair(lowPoint, highSquare, 1);
            storePair(highPoint, lowSquare, 3);
            store(atEnd(1), target + 5 * apart + x);
        }
    }

    int mInputs;
    int mStride;
    WorkingRows mRows; ///< The first and the last stay zero.
};

struct TileProducts {
    HWY_ALIGN float at[products][outputsAtOnce][mostVectors * lanes];
};

/// One product, summed over the inputs and the three columns.
template <int Vectors>
HWY_NOINLINE void multiply(const float* source, std::ptrdiff_t stride, const float* weights, int inputs,
                           float (&target)[outputsAtOnce][mostVectors * lanes]) {
    Floats sums[outputsAtOnce * Vectors];
#pragma GCC unroll 24
    for (Floats& sum : sums) {
        sum = hn::Zero(floats);
    }
    for (int input = 0; input < inputs; ++input, source += stride) {
#pragma GCC unroll 3
        for (int dx = -1; dx <= 1; ++dx, weights += outputsInBlock) {
            Floats values[Vectors];
#pragma GCC unroll 3
            for (int vector = 0; vector < Vectors; ++vector) {
                values[vector] = load(source + dx + vector * lanes);
            }
#pragma GCC unroll 24
            for (int index = 0; index < outputsAtOnce * Vectors; ++index) {
                sums[index] =
                    hn::MulAdd(values[index % Vectors], splat(weights[index / Vectors]), sums[index]);
            }
        }
    }
#pragma GCC unroll 24
    for (int index = 0; index < outputsAtOnce * Vectors; ++index) {
        store(sums[index], &target[index / Vectors][index % Vectors * lanes]);
    }
}

/// Turns one output's products back into rows. The target begins at the tile's corner.
HWY_INLINE void writeRows(const TileProducts& tile, int output, float bias, LayerOutput kind,
                          const FloatPlanes& target) {
    for (int x = 0; x < target.size.width; x += lanes) {
        const auto product = [&](int index) HWY_ATTR { return load(&tile.at[index][output][x]); };
        const Floats low[] = {hn::Add(product(1), product(2)), hn::Sub(product(1), product(2))};
        const Floats high[] = {hn::Add(product(3), product(4)), hn::Sub(product(3), product(4))};
        constexpr float lowPowers[] = {1, lowPoint, lowSquare, lowSquare * lowPoint};
        constexpr float highPowers[] = {1, highPoint, highSquare, highSquare * highPoint};
#pragma GCC unroll 4
        for (int row = 0; row < bandRows; ++row) {
            Floats sum = row % 3 == 0 ? hn::Add(splat(bias), product(row / 3 * 5)) : splat(bias);
            sum = hn::MulAdd(splat(lowPowers[row]), low[row % 2],
                             hn::MulAdd(splat(highPowers[row]), high[row % 2], sum));
            if (row < target.size.height) {
                float* result = &target(x, row);
                store(kind == LayerOutput::Rectified       ? hn::Max(sum, hn::Zero(floats))
                      : kind == LayerOutput::AddedToTarget ? hn::Add(sum, load(result))
                                                           : sum,
                      result);
            }
        }
    }
}

void layerTile(const BandInputs& inputs, const NetworkLayer& layer, const float* weights, Rect area,
               int label, const Channels& target) {
    const int vectors = ceilDiv(area.width, lanes);
    const auto multiplyTile = vectors == 1 ? multiply<1> : vectors == 2 ? multiply<2> : multiply<mostVectors>;
    const int ofProduct = 3 * layer.inputs * outputsInBlock;
    TileProducts tile;
    for (int first = 0; first < layer.wanted; first += outputsAtOnce) {
        const int block = first / outputsInBlock;
        for (int product = 0; product < products; ++product) {
            multiplyTile(inputs.rows(product) + area.x, inputs.stride(),
                         weights + (block * products + product) * ofProduct + first % outputsInBlock,
                         layer.inputs, tile.at[product]);
        }
        for (int output = 0; output < lesser(outputsAtOnce, layer.wanted - first); ++output) {
            writeRows(tile, output, layer.block(block)[first % outputsInBlock + output], layer.output,
                      target.slice(first + output).slice(label).crop(area));
        }
    }
}

void applyLayer(const LayerInputs& source, const NetworkLayer& layer, const Channels& target) {
    const std::vector<float> weights = transformedWeights(layer);
    const Size size = target.planes.size;
    const int bands = ceilDiv(size.height, bandRows);
    // Each task clears its own rows, so there are few.
    const int tasks = lesser(4 * threadCount(), bands * target.labels);
    forEachIndex(tasks, [&](int task) {
        BandInputs inputs(size.width, layer.inputs);
        const auto startOf = [&](std::int64_t index) {
            return static_cast<int>(index * bands * target.labels / tasks);
        };
        for (int band = startOf(task); band < startOf(task + 1); ++band) {
            const int top = band % bands * bandRows;
            inputs.read(source, band / bands, target.labels, top);
            for (int x = 0; x < size.width; x += mostVectors * lanes) {
                layerTile(inputs, layer, weights.data(),
                          Rect{x, top, mostVectors * lanes, bandRows}.clippedTo(size), band / bands, target);
            }
        }
    });
}

} // namespace daub::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace daub::cpu {

HWY_EXPORT(applyLayer);

void CpuBackend::applyLayer(const LayerInputs& source, const NetworkLayer& layer, FloatPlanes target) {
    HWY_DYNAMIC_DISPATCH(applyLayer)(source, layer, {target, target.count / layer.outputs});
}

} // namespace daub::cpu
#endif
