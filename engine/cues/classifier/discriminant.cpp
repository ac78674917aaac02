#include "engine/cues/classifier/discriminant.h"

#include "engine/compute/formulas/discriminant_jobs.h"
#include "engine/compute/formulas/mapping_jobs.h"
#include "engine/compute/formulas/token_jobs.h"

#include <numeric>

namespace daub {
namespace {

/// Examples whose features have the mean 0 and the deviation 1.
struct StandardExamples {
    std::vector<float> means; ///< What was subtracted, before the gains.
    std::vector<float> gains;
    Raster<float> labelMeans; ///< A row for each label.
    /// From their label's mean, over the root of their number. A row for each feature.
    DeviceRaster<float> residuals;

    StandardExamples(Backend& backend, ConstFloatPlanes examples, std::span<const int> bounds)
        : means(examples.count), gains(examples.count),
          labelMeans({examples.count, static_cast<int>(bounds.size()) - 1}),
          residuals(backend, {examples.size.width, examples.count}) {
        DeviceRaster<float> moments(backend, labelMeans.size(), 2);
        backend.run(LabelMomentsJob{examples, uploadRow(backend, bounds).view().data, moments.view()},
                    moments.size());
        standardise(download(backend, moments.view()), bounds);

        std::vector<int> labels;
        for (int label = 0; label < labelMeans.size().height; ++label) {
            labels.resize(bounds[label + 1], label);
        }
        std::vector<float> scales = gains;
        for (float& scale : scales) {
            scale /= std::sqrt(static_cast<float>(examples.size.width));
        }
        backend.run(ResidualsJob{examples, uploadRow<int>(backend, labels).view().data, moments.view(),
                                 uploadRow<float>(backend, scales).view().data, residuals.view()},
                    residuals.size());
    }

private:
    void standardise(const Raster<float>& moments, std::span<const int> bounds) {
        const auto [features, labels] = moments.size();
        const auto shareOf = [&](int label) {
            return static_cast<double>(bounds[label + 1] - bounds[label]) / bounds.back();
        };
        for (int feature = 0; feature < features; ++feature) {
            double mean = 0;
            for (int label = 0; label < labels; ++label) {
                mean += shareOf(label) * moments(feature, label);
            }
            double variance = 0;
            for (int label = 0; label < labels; ++label) {
                const double offset = moments(feature, label) - mean;
                variance +=
                    shareOf(label) * offset * offset + double{moments(feature, label, 1)} / bounds.back();
            }
            constexpr double leastDeviation = 1e-4;
            means[feature] = static_cast<float>(mean);
            gains[feature] = static_cast<float>(1 / (std::sqrt(variance) + leastDeviation));
            for (int label = 0; label < labels; ++label) {
                labelMeans(feature, label) = (moments(feature, label) - means[feature]) * gains[feature];
            }
        }
    }
};

/// The products of all pairs of rows.
Raster<float> gramMatrix(Backend& backend, const DeviceRaster<float>& left) {
    const auto [length, count] = left.size();
    const float* data = left.view().data;
    const std::ptrdiff_t rowStride = left.view().rowStride;
    DeviceRaster<float> columns(backend, {count, 1}, length);
    backend.run(TransposeJob{data, rowStride, columns.view()}, {count, 1}, length);
    DeviceRaster<float> product(backend, {count, 1}, count);
    backend.applyDense(columns.view(), {.weights = data, .rowStride = rowStride, .isModerate = true},
                       product.view());
    Raster<float> square(ForOverwrite(), {count, count});
    copy(backend, product.view(), FloatPlanes{square.view().data, {count, 1}, count, count, count});
    return square;
}

/// Cholesky's method: the upper triangle becomes U, where the matrix is U'U.
void factorise(Raster<float>& matrix) {
    const int side = matrix.size().width;
    for (int y = 0; y < side; ++y) {
        float* row = matrix.view().row(y);
        int earlier = 0;
        // Four rows at a time, to save on loads and stores.
        for (; earlier + 4 <= y; earlier += 4) {
            const float* above = matrix.view().row(earlier);
            const std::array factors{above[y], above[side + y], above[2 * side + y], above[3 * side + y]};
            for (int x = y; x < side; ++x) {
                row[x] -= (factors[0] * above[x] + factors[1] * above[side + x]) +
                          (factors[2] * above[2 * side + x] + factors[3] * above[3 * side + x]);
            }
        }
        for (; earlier < y; ++earlier) {
            const float* above = matrix.view().row(earlier);
            std::transform(row + y, row + side, above + y, row + y,
                           [factor = above[y]](float a, float b) { return a - factor * b; });
        }
        std::transform(row + y, row + side, row + y,
                       [scale = 1 / std::sqrt(row[y])](float a) { return a * scale; });
    }
}

void solveFactorised(const Raster<float>& upper, std::span<float> values) {
    const int side = upper.size().width;
    for (int y = 0; y < side; ++y) {
        const float solved = values[y] /= upper(y, y);
        for (int x = y + 1; x < side; ++x) {
            values[x] -= solved * upper(x, y);
        }
    }
    for (int y = side - 1; y >= 0; --y) {
        const std::span<float> known = values.subspan(y + 1);
        values[y] = (values[y] - std::transform_reduce(known.begin(), known.end(), &upper(y, y) + 1, 0.0F)) /
                    upper(y, y);
    }
}

} // namespace

Discriminant::Discriminant(Backend& backend, ConstFloatPlanes examples, std::span<const int> bounds,
                           float ridge)
    : mBackend(backend) {
    const StandardExamples standard(backend, examples, bounds);
    const int features = examples.count;
    const int labels = standard.labelMeans.size().height;
    Raster<float> covariance = gramMatrix(backend, standard.residuals);
    for (int feature = 0; feature < features; ++feature) {
        covariance(feature, feature) += ridge;
    }
    factorise(covariance);

    Raster<float> weights = standard.labelMeans;
    const auto rowOfLabel = [features](auto& raster, int label) {
        return std::span(raster.view().row(label), features);
    };
    for (int label = 0; label < labels; ++label) {
        solveFactorised(covariance, rowOfLabel(weights, label));
    }
    Raster<float> products({labels, labels});
    for (int pair = 0; pair < labels * labels; ++pair) {
        const float* mean = standard.labelMeans.view().row(pair / labels);
        products.values()[pair] =
            std::inner_product(mean, mean + features, weights.view().row(pair % labels), 0.0F);
    }
    // Labels that look the same get no lead from rounding errors.
    constexpr float leastGap = 0.01F;
    Raster<float> gaps({labels, labels});
    std::vector<float> biases(labels);
    for (int label = 0; label < labels; ++label) {
        for (int other = 0; other < labels; ++other) {
            gaps(other, label) =
                (products(label, label) + products(other, other)) / 2 - products(other, label) + leastGap;
        }
        biases[label] = -products(label, label) / 2;
        for (int feature = 0; feature < features; ++feature) {
            weights(feature, label) *= standard.gains[feature];
            biases[label] -= weights(feature, label) * standard.means[feature];
        }
    }
    mWeights = upload(backend, weights);
    mBiases = uploadRow<float>(backend, biases);
    mGaps = upload(backend, gaps);
}

DeviceRaster<float> Discriminant::leads(std::span<const ConstFloatPlanes> grids, Size size) const {
    const int labels = mGaps.size().width;
    const auto resampled = [&](DeviceRaster<float> planes, Size to) {
        if (planes.size() == to) {
            return planes;
        }
        DeviceRaster<float> target(mBackend, to, labels);
        mBackend.run(ResampleJob{planes.view(), Placement::spanning(to, planes.size()), target.view()}, to,
                     labels);
        return target;
    };
    DeviceRaster<float> sum;
    const float* weights = mWeights.view().data;
    for (const ConstFloatPlanes& grid : grids) {
        DeviceRaster<float> part(mBackend, grid.size, labels);
        mBackend.applyDense(grid,
                            {weights, mWeights.view().rowStride, sum.empty() ? mBiases.view().data : nullptr},
                            part.view());
        weights += grid.count;
        if (sum.empty()) {
            sum = std::move(part);
        } else {
            part = resampled(std::move(part), sum.size());
            mBackend.run(AddJob{sum.view(), part.view(), sum.view()}, sum.size(), labels);
        }
    }
    mBackend.run(DiscriminantLeadJob{mGaps.view(), sum.view()}, sum.size());
    return resampled(std::move(sum), size);
}

} // namespace daub
