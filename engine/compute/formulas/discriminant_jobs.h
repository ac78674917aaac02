// The steps of fitting and applying a discriminant. Examples are one row, with a plane for each feature.
#pragma once

#include "engine/data/planes.h"

namespace daub {

/// Where a point lies in a plane: between four values, from the first.
struct GridTaps {
    int first;
    int right;
    int below;
    float across;
    float down;

    DAUB_HOST_DEVICE float of(const float* plane) const {
        const auto along = [&](int left) {
            return plane[left] + across * (plane[left + right] - plane[left]);
        };
        const float upper = along(first);
        return upper + down * (along(first + below) - upper);
    }
};

struct InterpolateExamplesJob {
    ConstFloatPlanes grid;
    const GridTaps* taps;
    FloatPlanes examples;

    DAUB_HOST_DEVICE void operator()(int x, int /*y*/, int plane) const {
        examples(x, 0, plane) = taps[x].of(grid.row(0, plane));
    }
};

/// A feature's mean within a label, and in the second plane its summed squares about that.
struct LabelMomentsJob {
    ConstFloatPlanes examples;
    const int* bounds;
    FloatPlanes moments;

    DAUB_HOST_DEVICE void operator()(int feature, int label, int /*plane*/) const {
        const float* values = examples.row(0, feature) + bounds[label];
        const int count = bounds[label + 1] - bounds[label];
        // Measured from one of them, equal values leave no rounding error.
        const float origin = values[0];
        constexpr int together = 16;
        float sums[together] = {};
        float squares[together] = {};
        const auto add = [&](int part, float value) {
            sums[part] += value - origin;
            squares[part] += (value - origin) * (value - origin);
        };
        int index = 0;
        for (; index + together <= count; index += together) {
            for (int part = 0; part < together; ++part) {
                add(part, values[index + part]);
            }
        }
        for (; index < count; ++index) {
            add(0, values[index]);
        }
        for (int part = 1; part < together; ++part) {
            sums[0] += sums[part];
            squares[0] += squares[part];
        }
        const float shift = sums[0] / static_cast<float>(count);
        moments(feature, label, 0) = origin + shift;
        moments(feature, label, 1) = greater(squares[0] - sums[0] * shift, 0.0F);
    }
};

/// Each value's difference from its label's mean, times its feature's scale. The target has a row for each
/// feature.
struct ResidualsJob {
    ConstFloatPlanes examples;
    const int* labels;
    ConstFloatPlanes means;
    const float* scales;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int feature, int /*plane*/) const {
        target(x, feature) = (examples(x, 0, feature) - means(feature, labels[x])) * scales[feature];
    }
};

/// Turns linear scores into each label's lead over its best rival, which is `leadAtMean` at the mean of the
/// label's examples and its negative at the rival's.
struct DiscriminantLeadJob {
    static constexpr float leadAtMean = 4;

    ConstFloatPlanes gaps; ///< Between the two scores at either mean, for each pair of labels.
    FloatPlanes scores;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        int first = scores(x, y, 1) > scores(x, y, 0) ? 1 : 0;
        int second = 1 - first;
        for (int label = 2; label < scores.count; ++label) {
            const float score = scores(x, y, label);
            second = score > scores(x, y, first) ? first : score > scores(x, y, second) ? label : second;
            first = score > scores(x, y, first) ? label : first;
        }
        const float best = scores(x, y, first);
        const float next = scores(x, y, second);
        for (int label = 0; label < scores.count; ++label) {
            scores(x, y, label) = leadAtMean * (scores(x, y, label) - (label == first ? next : best)) /
                                  gaps(label == first ? second : first, label);
        }
    }
};

} // namespace daub
