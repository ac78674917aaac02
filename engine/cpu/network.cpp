// The context stage's layers and votes.
#include "engine/base/parallel.h"
#include "engine/compute/formulas/layer.h"
#include "engine/cpu/kernels.h"

#include <algorithm>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/network.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace daub::cpu::HWY_NAMESPACE {

constexpr int outputsAtOnce = NetworkLayer::blockSize;
/// Only AVX-512 has the registers for the sums of two vectors of pixels.
constexpr int vectorsPerTile = lanes == rowAlignment ? 2 : 1;

/// The three rows of every input that one row of outputs reads, with zeros all round.
class RowRing {
public:
    RowRing(int width, int inputs)
        : mInputs(inputs), mStride(roundUp(width, vectorsPerTile * lanes) + rowAlignment),
          mValues(static_cast<std::size_t>(mStride) * (3 * inputs + 1)) {}

    void read(const LayerInputs& source, int label, int labels, int y) {
        const Size size = source.own.size;
        for (int input = 0; input < mInputs; ++input) {
            float* target = rows(y) + input * stride();
            if (y >= 0 && y < size.height) {
                const ConstFloatPlanes plane = source.plane(input, label, labels);
                std::copy_n(plane.row(y), size.width, target);
                // There are more planes than the processor follows by itself.
                for (int x = 0; x < size.width && y + 1 < size.height; x += rowAlignment) {
                    __builtin_prefetch(plane.row(y + 1) + x, 0, 2);
                }
            } else {
                std::fill_n(target, size.width, 0.0F);
            }
        }
    }

    /// The first input's row; the others follow a stride apart.
    float* rows(int y) { return mValues.data() + rowAlignment + (y + 3) % 3 * mInputs * stride(); }
    std::ptrdiff_t stride() const { return mStride; }

private:
    int mInputs;
    int mStride;
    std::vector<float> mValues;
};

using Sums = Floats[outputsAtOnce][vectorsPerTile];

HWY_INLINE void addRow(const float* source, const float* weights, Sums& sums) {
#pragma GCC unroll 3
    for (int dx = -1; dx <= 1; ++dx, weights += outputsAtOnce) {
        Floats values[vectorsPerTile];
#pragma GCC unroll 2
        for (int vector = 0; vector < vectorsPerTile; ++vector) {
            values[vector] = load(source + dx + vector * lanes);
        }
#pragma GCC unroll 8
        for (int output = 0; output < outputsAtOnce; ++output) {
            const Floats weight = splat(weights[output]);
#pragma GCC unroll 2
            for (int vector = 0; vector < vectorsPerTile; ++vector) {
                sums[output][vector] = hn::MulAdd(values[vector], weight, sums[output][vector]);
            }
        }
    }
}

HWY_INLINE void writeSum(Floats sum, LayerOutput kind, float* target) {
    if (kind == LayerOutput::Rectified) {
        sum = hn::Max(sum, hn::Zero(floats));
    } else if (kind == LayerOutput::AddedToTarget) {
        sum = hn::Add(sum, load(target));
    }
    store(sum, target);
}

void layerRow(RowRing& ring, const NetworkLayer& layer, int block, int label, int y, const Channels& target) {
    const int width = target.planes.size.width;
    const float* const rows[] = {ring.rows(y - 1), ring.rows(y), ring.rows(y + 1)};
    for (int x = 0; x < width; x += vectorsPerTile * lanes) {
        const float* weights = layer.block(block);
        Sums sums;
#pragma GCC unroll 8
        for (auto& ofOutput : sums) {
            const Floats bias = splat(*weights++);
            ofOutput[0] = bias;
            ofOutput[vectorsPerTile - 1] = bias;
        }
        for (int input = 0; input < layer.inputs; ++input) {
#pragma GCC unroll 3
            for (const float* row : rows) {
                addRow(row + input * ring.stride() + x, weights, sums);
                weights += 3 * outputsAtOnce;
            }
        }
#pragma GCC unroll 8
        for (int output = 0; output < outputsAtOnce; ++output) {
            float* first = &target(x, y, block * outputsAtOnce + output, label);
            writeSum(sums[output][0], layer.output, first);
            if (vectorsPerTile > 1 && x + lanes < width) {
                writeSum(sums[output][vectorsPerTile - 1], layer.output, first + lanes);
            }
        }
    }
}

/// The rows are numbered through all labels.
void layerRows(const LayerInputs& source, const NetworkLayer& layer, int begin, int end,
               const Channels& target) {
    const Size size = target.planes.size;
    RowRing ring(size.width, layer.inputs);
    for (int row = begin; row < end; ++row) {
        const int label = row / size.height;
        const int y = row % size.height;
        for (int next = row == begin || y == 0 ? y - 1 : y + 1; next <= y + 1; ++next) {
            ring.read(source, label, target.labels, next);
        }
        for (int block = 0; block < layer.outputs / outputsAtOnce; ++block) {
            layerRow(ring, layer, block, label, y, target);
        }
    }
}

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

HWY_EXPORT(layerRows);
HWY_EXPORT(vote);

void CpuBackend::applyLayer(const LayerInputs& source, const NetworkLayer& layer, FloatPlanes target) {
    // Every band reads two rows more than it writes.
    constexpr int bandRows = 16;
    const int labels = target.count / layer.outputs;
    const int rows = labels * target.size.height;
    forEachRange(ceilDiv(rows, bandRows), [&](int begin, int end) {
        HWY_DYNAMIC_DISPATCH(layerRows)
        (source, layer, begin * bandRows, std::min(end * bandRows, rows), {target, labels});
    });
}

void CpuBackend::vote(ConstFloatPlanes points, ConstFloatPlanes voters, ConstFloatPlanes ballots,
                      FloatPlanes target) {
    HWY_DYNAMIC_DISPATCH(vote)(points, voters, ballots, target);
}

} // namespace daub::cpu
#endif
