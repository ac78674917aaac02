// Per-pixel steps from an image to its features and edge weight.
#pragma once

#include "engine/compute/formulas/constants.h"
#include "engine/data/planes.h"

#include <cmath>

namespace daub {

/// Averages `cell` x `cell` blocks, of those pixels that exist.
struct BoxAverageJob {
    ConstFloatPlanes source;
    int cell;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int plane) const {
        const Rect block = Rect{x * cell, y * cell, cell, cell}.clippedTo(source.size);
        const float share = 1.0F / static_cast<float>(block.width * block.height);
        float mean = 0;
        for (int j = block.y; j < block.bottom(); ++j) {
            float rowSum = 0;
            for (int i = block.x; i < block.right(); ++i) {
                rowSum += source(i, j, plane) * share;
            }
            mean += rowSum;
        }
        target(x, y, plane) = mean;
    }
};

/// Maps the range from `low` to `high` onto [0, 1].
struct RescaleJob {
    ConstFloatPlanes source;
    float low;
    float high;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        const double scaled = (static_cast<double>(source(x, y)) - low) / (static_cast<double>(high) - low);
        target(x, y) =
            clamped(static_cast<float>(scaled), -model::channelOvershoot, 1 + model::channelOvershoot);
    }
};

struct ChannelMeanJob {
    ConstFloatPlanes source;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        float sum = 0;
        for (int channel = 0; channel < source.count; ++channel) {
            sum += source(x, y, channel);
        }
        target(x, y) = sum / static_cast<float>(source.count);
    }
};

/// One level of the undecimated Haar transform: planes HL, LH and HH, then the low band.
struct HaarLevelJob {
    ConstFloatPlanes source;
    int step;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        const int right = lesser(x + step, source.size.width - 1);
        const int below = lesser(y + step, source.size.height - 1);
        const float a = source(x, y);
        const float b = source(right, y);
        const float c = source(x, below);
        const float d = source(right, below);
        target(x, y, 0) = (a - b + c - d) / 2;
        target(x, y, 1) = (a + b - c - d) / 2;
        target(x, y, 2) = (a - b - c + d) / 2;
        target(x, y, 3) = (a + b + c + d) / 4;
    }
};

/// Calls `write(i, mean of first, mean of second)` for the window around each i of a line, cut off at
/// its ends. `read(i)` gives a pair. The sums slide, so the radius does not affect the cost.
template <typename Read, typename Write>
DAUB_HOST_DEVICE void slideWindow(int length, int radius, Read read, Write write) {
    double first = 0;
    double second = 0;
    for (int i = -radius; i < length; ++i) {
        if (i + radius < length) {
            const auto entering = read(i + radius);
            first += entering.value;
            second += entering.square;
        }
        if (i - radius > 0) {
            const auto leaving = read(i - radius - 1);
            first -= leaving.value;
            second -= leaving.square;
        }
        if (i >= 0) {
            const double share = 1.0 / (lesser(i + radius, length - 1) - greater(i - radius, 0) + 1);
            write(i, first * share, second * share);
        }
    }
}

struct Moments {
    double value;
    double square;
};

/// The first half of the window statistics, run once for each row: x is the row.
/// Planes 2p and 2p + 1 of the target get the mean of band p and its variance. A float could not hold
/// the mean square well enough where the mean is large.
struct RowMomentsJob {
    ConstFloatPlanes bands;
    int radius;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int row, int /*y*/, int band) const {
        slideWindow(
            bands.size.width, radius,
            [&](int x) {
                const double value = bands(x, row, band);
                return Moments{value, value * value};
            },
            [&](int x, double mean, double meanSquare) {
                target(x, row, 2 * band) = static_cast<float>(mean);
                target(x, row, 2 * band + 1) = static_cast<float>(meanSquare - mean * mean);
            });
    }
};

/// The second half, run once for each column: planes 2p and 2p + 1 get the mean and the deviation.
struct WindowStatisticsJob {
    ConstFloatPlanes rowMoments;
    int radius;
    float gain;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int /*y*/, int band) const {
        slideWindow(
            rowMoments.size.height, radius,
            [&](int y) {
                const double mean = rowMoments(x, y, 2 * band);
                return Moments{mean, rowMoments(x, y, 2 * band + 1) + mean * mean};
            },
            [&](int y, double mean, double meanSquare) {
                const auto variance = static_cast<float>(greater(meanSquare - mean * mean, 0.0));
                target(x, y, 2 * band) = gain * static_cast<float>(mean);
                target(x, y, 2 * band + 1) = gain * sqrtf(variance);
            });
    }
};

/// `sharpness` is eta over the image's mean gradient.
DAUB_HOST_DEVICE inline float edgeWeight(float gradient, float sharpness) {
    return model::leastEdgeWeight + (1 - model::leastEdgeWeight) * expf(-sharpness * gradient);
}

struct EdgeWeightJob {
    ConstFloatPlanes gradient;
    float sharpness;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        target(x, y) = edgeWeight(gradient(x, y), sharpness);
    }
};

/// The taps of the Gaussian that smooths band energies, from the centre outwards.
struct TextureBlur {
    float taps[model::textureBlurRadius + 1]{};

    TextureBlur() {
        float sum = 0;
        for (int i = 0; i <= model::textureBlurRadius; ++i) {
            const float distance = static_cast<float>(i) / model::textureDeviation;
            taps[i] = expf(-distance * distance / 2);
            sum += i == 0 ? taps[i] : 2 * taps[i];
        }
        for (float& tap : taps) {
            tap /= sum;
        }
    }
};

} // namespace daub
