// One label's density, laid out so that a kernel's exponent is a dot product.
#pragma once

#include "engine/data/planes.h"

namespace daub {

/// With F(x) = (feature(x) - centre) * scale, the exponent of sample j, in base 2, is
///     F(x) . coefficients_j + bias_j - log2(e) / 2 * (|F(x)|^2 + q_j(x) / reach(x)^2),
/// where q_j is the quadratic form with entries xx, xy and yy in the offset from the sample.
struct KernelTable {
    static constexpr int blockSize = 8;
    /// Each block of samples is stored as rows of `blockSize` values; coefficients take one row a feature.
    enum Row { X, Y, Xx, Xy, Yy, Bias, Coefficients };
    /// The bias of the samples that fill up the last block.
    static constexpr float absent = -1e30F;

    const float* values = nullptr; ///< The blocks, then the centres, then the scales.
    int featureCount = 0;
    int blockCount = 0;
    float alpha = 0; ///< Zero drops the spatial term.
    float leastReach = 0;
    float logNormaliser = 0;
    int firstRow = 0; ///< Where in the samples' grid the evaluated planes begin.

    DAUB_HOST_DEVICE int blockLength() const { return (Coefficients + featureCount) * blockSize; }
    DAUB_HOST_DEVICE std::size_t length() const {
        return static_cast<std::size_t>(blockCount) * blockLength() + 2 * featureCount;
    }
    DAUB_HOST_DEVICE const float* block(int index) const {
        return values + static_cast<std::size_t>(index) * blockLength();
    }
    DAUB_HOST_DEVICE const float* centres() const { return block(blockCount); }
    DAUB_HOST_DEVICE const float* scales() const { return centres() + featureCount; }
};

/// Copies the features at listed pixels: x is the position in the list.
struct GatherFeaturesJob {
    ConstFloatPlanes features;
    const Point* pixels;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int /*y*/, int feature) const {
        target(x, 0, feature) = features(pixels[x].x, pixels[x].y, feature);
    }
};

} // namespace daub
