// The inputs of the network that weighs the cues. It was trained on these very formulas.
#pragma once

#include "engine/compute/formulas/outline_jobs.h"

namespace daub {

/// What each cue says of one label, at each working pixel. A cue that is missing reads as zeros.
struct OpinionsJob {
    static constexpr int count = 16;
    /// The network sets a gain for each of the first so many.
    static constexpr int weighed = 8;

    Contest forest;
    ConstFloatPlanes byColour;
    ConstFloatPlanes byBank;
    ConstFloatPlanes byDinov2;
    ConstFloatPlanes bySam;
    Contest densities;
    Contest context;
    Contest strokeMasks;
    Contest regionMasks;
    ConstLabelPlane strokes;
    ConstFloatPlanes gradient;
    ConstFloatPlanes sharp; ///< The lightness at a fine scale, and at a broad one.
    ConstFloatPlanes blurred;
    float contrast;
    float tileSharpness; ///< From 0 to 1: how much the embeddings count, and the masks.
    float maskSharpness;
    int label;
    LabelId id;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        forEachAt(x, y, [&](int opinion, float value) { target(x, y, opinion) = value; });
    }

    template <typename Take>
    DAUB_HOST_DEVICE void forEachAt(int x, int y, Take take) const {
        const LabelId paint = strokes(x, y);
        take(0, forest.lead(x, y, label) / 4);
        take(1, squashed(byColour(x, y, label), 6));
        take(2, squashed(byBank(x, y, label), 6));
        take(3, tileSharpness * squashed(byDinov2(x, y, label), 6));
        take(4, tileSharpness * squashed(bySam(x, y, label), 6));
        take(5, squashed(context.lead(x, y, label), 5));
        take(6, maskSharpness * squashed(strokeMasks.own(x, y, label), 4));
        take(7, maskSharpness * squashed(regionMasks.own(x, y, label), 4));
        take(8, maskSharpness * squashed(strokeMasks.rival(x, y, label), 4));
        take(9, maskSharpness * squashed(regionMasks.rival(x, y, label), 4));
        take(10, squashed(forest.lead(x, y, label), 1));
        take(11, squashed(densities.lead(x, y, label), narrowLead));
        take(12, squashed(densities.lead(x, y, label), 40));
        take(13, static_cast<float>(paint == id ? 1 : paint == unpainted ? 0 : -1));
        take(14, squashed(gradient(x, y), 2 * contrast));
        take(15, squashed(sharp(x, y) - blurred(x, y), 3 * contrast));
    }
};

/// The means of 2 x 2 of those, as HalveJob would make them. It runs over the target, which has half the
/// size.
struct HalvedOpinionsJob {
    OpinionsJob opinions;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        const Size size = opinions.strokes.size;
        float sums[OpinionsJob::count] = {};
        for (int part = 0; part < 4; ++part) {
            opinions.forEachAt(lesser(2 * x + part % 2, size.width - 1),
                               lesser(2 * y + part / 2, size.height - 1),
                               [&](int opinion, float value) { sums[opinion] += value; });
        }
        for (int opinion = 0; opinion < OpinionsJob::count; ++opinion) {
            opinions.target(x, y, opinion) = sums[opinion] / 4;
        }
    }
};

/// What tells the network which cues to believe, on a grid of `cell` x `cell` working pixels.
struct CircumstancesJob {
    static constexpr int cell = 4;
    static constexpr int ofImage = 4;
    static constexpr int ofLabel = 4;
    static constexpr int count = 8 + ofImage + ofLabel;

    Contest distances; ///< To strokes, in working pixels.
    ConstFloatPlanes bestDensity;
    float densityOffset; ///< Takes the widths' factors out of that.
    float features;
    float imageSide;
    float imageFacts[ofImage];
    ConstFloatPlanes labelFacts; ///< A column for each label.
    Channels target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int label) const {
        const float own = distances.own(x, y, label);
        const float rival = distances.rival(x, y, label);
        const float reaches[] = {8, 48, imageSide / 3};
        int cue = 0;
        for (const float reach : reaches) {
            // The pictures of the training had no room for more.
            const float farthest = greater(300.0F, 4 * reach);
            target(x, y, cue++, label) = reach / (reach + lesser(own, farthest));
            target(x, y, cue++, label) = reach / (reach + lesser(rival, farthest));
        }
        target(x, y, cue++, label) = (rival - own) / (rival + own + cell);
        target(x, y, cue++, label) = squashed((bestDensity(x, y) + densityOffset) / features, 3);
        for (const float fact : imageFacts) {
            target(x, y, cue++, label) = fact;
        }
        for (int fact = 0; fact < ofLabel; ++fact) {
            target(x, y, cue++, label) = labelFacts(label, fact);
        }
    }
};

/// Each channel's greatest value over the labels.
struct GreatestLabelJob {
    Channels source;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int channel) const {
        float most = source(x, y, channel, 0);
        for (int label = 1; label < source.labels; ++label) {
            most = greater(most, source(x, y, channel, label));
        }
        target(x, y, channel) = most;
    }
};

/// Adds the first opinions, each times its gain, to the score. It runs over the gains, which it doubles as
/// DoubleJob does.
struct WeighOpinionsJob {
    ConstFloatPlanes opinions;
    ConstFloatPlanes gains;
    FloatPlanes score;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        const auto pixelOf = [&](int part) {
            return Point{lesser(2 * x + part % 2, score.size.width - 1),
                         lesser(2 * y + part / 2, score.size.height - 1)};
        };
        float sums[4] = {};
        for (int cue = 0; cue < OpinionsJob::weighed; ++cue) {
            const Neighbourhood gain(gains, x, y, cue);
            for (int part = 0; part < 4; ++part) {
                sums[part] += gain.at(part % 2 == 0 ? -0.25F : 0.25F, part / 2 == 0 ? -0.25F : 0.25F) *
                              opinions(pixelOf(part).x, pixelOf(part).y, cue);
            }
        }
        for (int part = 0; part < 4; ++part) {
            if (const Point pixel{2 * x + part % 2, 2 * y + part / 2}; score.size.contains(pixel)) {
                score(pixel.x, pixel.y) += sums[part];
            }
        }
    }
};

} // namespace daub
