// Kernel densities, and the costs that follow from them.
#include "cuda/runtime/kernels.h"
#include "cuda/runtime/launch.cuh"
#include "cuda/runtime/shared_row.cuh"
#include "engine/compute/formulas/constants.h"
#include "engine/compute/formulas/kernel_table.h"
#include "engine/compute/formulas/pyramid_jobs.h"

namespace daub::cuda {
namespace {

constexpr int blockSize = KernelTable::blockSize;
using TableRow = SharedRow<blockSize>;

/// Each thread takes a few pixels of a column, so that every load of the table serves them all.
struct DensityStep {
    static constexpr int rows = 2;
    /// So many features stay in registers; any others are read again for each block of samples.
    static constexpr int heldFeatures = 9;

    ConstFloatPlanes features;
    ConstFloatPlanes distance;
    KernelTable table;
    FloatPlanes target;

    __device__ float scaledFeature(int x, int y, int feature) const {
        return (features(x, y, feature) - table.centres()[feature]) * table.scales()[feature];
    }

    __device__ void addPosition(const float* block, int x, const int (&ys)[rows],
                                const float (&falloff)[rows], float (&exponents)[rows][blockSize]) const {
        const TableRow sampleX(block, KernelTable::X);
        const TableRow sampleY(block, KernelTable::Y);
        const TableRow xx(block, KernelTable::Xx);
        const TableRow xy(block, KernelTable::Xy);
        const TableRow yy(block, KernelTable::Yy);
        for (int j = 0; j < blockSize; ++j) {
            const float dx = static_cast<float>(x) - sampleX.values[j];
            for (int row = 0; row < rows; ++row) {
                const float dy = static_cast<float>(table.firstRow + ys[row]) - sampleY.values[j];
                exponents[row][j] +=
                    falloff[row] * (xx.values[j] * dx * dx + (xy.values[j] * dx + yy.values[j] * dy) * dy);
            }
        }
    }

    __device__ void operator()(int x, int group, int /*plane*/) const {
        const bool spatial = table.alpha > 0;
        int ys[rows];
        float held[rows][heldFeatures];
        float reach[rows];
        float falloff[rows];
        float largest[rows];
        float sum[rows];
#pragma unroll
        for (int row = 0; row < rows; ++row) {
            ys[row] = lesser(group * rows + row, target.size.height - 1);
#pragma unroll
            for (int feature = 0; feature < heldFeatures; ++feature) {
                held[row][feature] = feature < table.featureCount ? scaledFeature(x, ys[row], feature) : 0;
            }
            reach[row] = spatial ? greater(table.alpha * distance(x, ys[row]), table.leastReach) : 1;
            falloff[row] = -model::log2OfE / 2 / (reach[row] * reach[row]);
            largest[row] = KernelTable::absent;
            sum[row] = 0;
        }

        for (int index = 0; index < table.blockCount; ++index) {
            const float* block = table.block(index);
            float exponents[rows][blockSize];
            const TableRow bias(block, KernelTable::Bias);
            for (auto& ofRow : exponents) {
                for (int j = 0; j < blockSize; ++j) {
                    ofRow[j] = bias.values[j];
                }
            }
            if (spatial) {
                addPosition(block, x, ys, falloff, exponents);
            }
            const auto addFeature = [&](int feature, auto valueOfRow) {
                const TableRow coefficients(block, KernelTable::Coefficients + feature);
                for (int row = 0; row < rows; ++row) {
                    const float value = valueOfRow(row);
                    for (int j = 0; j < blockSize; ++j) {
                        exponents[row][j] += value * coefficients.values[j];
                    }
                }
            };
#pragma unroll
            for (int feature = 0; feature < heldFeatures; ++feature) {
                if (feature < table.featureCount) {
                    addFeature(feature, [&](int row) { return held[row][feature]; });
                }
            }
            for (int feature = heldFeatures; feature < table.featureCount; ++feature) {
                addFeature(feature, [&](int row) { return scaledFeature(x, ys[row], feature); });
            }
#pragma unroll
            for (int row = 0; row < rows; ++row) {
                float top = largest[row];
                for (const float exponent : exponents[row]) {
                    top = fmaxf(top, exponent);
                }
                sum[row] *= exp2f(largest[row] - top);
                for (const float exponent : exponents[row]) {
                    sum[row] += exp2f(exponent - top);
                }
                largest[row] = top;
            }
        }

#pragma unroll
        for (int row = 0; row < rows; ++row) {
            float squared = 0;
            for (int feature = 0; feature < table.featureCount; ++feature) {
                const float value = scaledFeature(x, ys[row], feature);
                squared += value * value;
            }
            target(x, ys[row]) = (largest[row] * model::lnOf2 - squared / 2) + logf(sum[row]) +
                                 table.logNormaliser - model::reachExponent * logf(reach[row]);
        }
    }
};

struct CostStep {
    ConstFloatPlanes scores;
    ConstLabelPlane strokes;
    PlaneLabels planes;
    float lambda;
    FloatPlanes target;

    __device__ void operator()(int x, int y, int /*plane*/) const {
        if (const LabelId painted = strokes(x, y); painted != unpainted) {
            for (int plane = 0; plane < target.count; ++plane) {
                target(x, y, plane) = planes.ids[plane] == painted ? 0 : model::forbiddenCost;
            }
            return;
        }
        const float largest = scores(x, y, bestPlane(scores, x, y));
        float sum = 0;
        for (int plane = 0; plane < target.count; ++plane) {
            sum += expf(scores(x, y, plane) - largest);
        }
        const float logSum = logf(sum);
        for (int plane = 0; plane < target.count; ++plane) {
            const float surprise = (largest - scores(x, y, plane)) + logSum;
            target(x, y, plane) = model::costSoftening / lambda * log1pf(surprise / model::costSoftening);
        }
    }
};

} // namespace

void CudaBackend::logDensity(ConstFloatPlanes features, ConstFloatPlanes distance, const KernelTable& table,
                             FloatPlanes target) {
    auto* values = mQueue.scratch<float>(table.length());
    copyRow(table.values, values, table.length() * sizeof(float));
    KernelTable onDevice = table;
    onDevice.values = values;
    forEachPixel(mQueue, DensityStep{features, distance, onDevice, target},
                 {target.size.width, ceilDiv(target.size.height, DensityStep::rows)});
}

void CudaBackend::cost(ConstFloatPlanes scores, ConstLabelPlane strokes, const PlaneLabels& planes,
                       float lambda, FloatPlanes target) {
    forEachPixel(mQueue, CostStep{scores, strokes, planes, lambda, target}, target.size);
}

} // namespace daub::cuda
