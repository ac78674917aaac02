#include "engine/cues/density/kernel_density.h"

#include "engine/compute/formulas/constants.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace daub {
namespace {

constexpr double leastReachInPixels = 4;

/// The width that makes each sample likely under the others: the root mean square distance to the
/// nearest other sample, per feature. It is drawn towards `usual`, since samples of one short stroke
/// understate how much a region varies.
double estimateWidth(ConstFloatPlanes features, double usual) {
    constexpr int mostCompared = 256;
    const int step = ceilDiv(features.size.width, mostCompared);
    double sum = 0;
    int count = 0;
    for (int a = 0; a < features.size.width && features.size.width > 1; a += step, ++count) {
        float nearest = std::numeric_limits<float>::max();
        for (int b = 0; b < features.size.width; b += step) {
            float squared = 0;
            for (int feature = 0; feature < features.count; ++feature) {
                const float difference = features(a, 0, feature) - features(b, 0, feature);
                squared += difference * difference;
            }
            nearest = a == b ? nearest : std::min(nearest, squared);
        }
        sum += nearest;
    }
    return count == 0 ? usual : std::sqrt((sum / count / features.count + usual * usual) / 2);
}

} // namespace

Bandwidths chooseBandwidths(const LabelSamples& samples, const DensitySettings& settings,
                            const LabelBandwidths& own, double lengthScale) {
    const auto choose = [](double shared, bool automatic, std::optional<double> fixed,
                           ConstFloatPlanes features) {
        if (shared == 0) {
            return 0.0;
        }
        return fixed ? *fixed : automatic ? estimateWidth(features, shared) : shared;
    };
    const ConstFloatPlanes all = samples.features.view();
    const int colours = samples.colourCount;
    return {.sigma = choose(settings.sigma, settings.autoSigma, own.sigma, all.slice(0, colours)),
            .beta =
                choose(settings.beta, settings.autoBeta, own.beta, all.slice(colours, all.count - colours)),
            .alpha = settings.alpha,
            .leastReach = leastReachInPixels * lengthScale};
}

KernelDensity::KernelDensity(const LabelSamples& samples, const Bandwidths& widths) {
    constexpr int blockSize = KernelTable::blockSize;
    const auto count = static_cast<int>(samples.pixels.size());
    const int featureCount = samples.features.count();
    mTable = {.featureCount = featureCount,
              .blockCount = ceilDiv(count, blockSize),
              .alpha = static_cast<float>(widths.alpha),
              .leastReach = static_cast<float>(widths.leastReach)};
    mValues.resize(mTable.length());
    const std::span<float> centres = std::span(mValues).last(2 * featureCount).first(featureCount);
    const std::span<float> scales = std::span(mValues).last(featureCount);

    double logNormaliser = -std::log(count);
    for (int feature = 0; feature < featureCount; ++feature) {
        const double width = feature < samples.colourCount ? widths.sigma : widths.beta;
        const float* values = samples.features.view().row(0, feature);
        // Centring keeps the dot products small near the samples, where precision matters.
        centres[feature] = static_cast<float>(std::accumulate(values, values + count, 0.0) / count);
        scales[feature] = width > 0 ? static_cast<float>(1 / width) : 0;
        logNormaliser -= width > 0 ? std::log(width) : 0;
    }
    mTable.logNormaliser = static_cast<float>(logNormaliser);

    for (int sample = 0; sample < mTable.blockCount * blockSize; ++sample) {
        const auto entry = [&](int row) -> float& {
            return mValues[static_cast<std::size_t>(sample / blockSize) * mTable.blockLength() +
                           row * blockSize + sample % blockSize];
        };
        if (sample >= count) {
            entry(KernelTable::Bias) = KernelTable::absent;
            continue;
        }
        entry(KernelTable::X) = static_cast<float>(samples.pixels[sample].x);
        entry(KernelTable::Y) = static_cast<float>(samples.pixels[sample].y);
        entry(KernelTable::Xx) = samples.metrics[sample].xx;
        entry(KernelTable::Xy) = 2 * samples.metrics[sample].xy;
        entry(KernelTable::Yy) = samples.metrics[sample].yy;
        double squared = 0;
        for (int feature = 0; feature < featureCount; ++feature) {
            const float scaled = (samples.features(sample, 0, feature) - centres[feature]) * scales[feature];
            entry(KernelTable::Coefficients + feature) = model::log2OfE * scaled;
            squared += static_cast<double>(scaled) * scaled;
        }
        entry(KernelTable::Bias) = static_cast<float>(-model::log2OfE / 2 * squared);
    }
}

KernelTable KernelDensity::table(int firstRow) const {
    KernelTable table = mTable;
    table.firstRow = firstRow;
    table.values = mValues.data();
    return table;
}

} // namespace daub
