// The cues that the context stage takes from the image and the strokes. The network was trained on these
// very formulas, as resources/models/training/cues.py has them, so none can change without it.
#pragma once

#include "engine/compute/formulas/layer.h"
#include "engine/compute/formulas/problem.h"

#include <cfloat>

namespace daub {

/// Writes the greatest and the second greatest of `sign` times the planes.
struct TopTwoJob {
    ConstFloatPlanes values;
    float sign;
    FloatPlanes top;

    DAUB_HOST_DEVICE static void enter(float value, float& first, float& second) {
        second = greater(second, lesser(first, value));
        first = greater(first, value);
    }

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        float first = -FLT_MAX;
        float second = -FLT_MAX;
        for (int plane = 0; plane < values.count; ++plane) {
            enter(sign * values(x, y, plane), first, second);
        }
        top(x, y, 0) = first;
        top(x, y, 1) = second;
    }
};

/// A value for each label, with the best among the other labels at hand.
struct Contest {
    ConstFloatPlanes values;
    float sign; ///< -1 if the least is the best.
    ConstFloatPlanes top;

    DAUB_HOST_DEVICE float own(int x, int y, int label) const { return values(x, y, label); }
    DAUB_HOST_DEVICE float rival(int x, int y, int label) const {
        const float first = top(x, y, 0);
        const float second = top(x, y, 1);
        return sign * (sign * own(x, y, label) == first ? second : first);
    }
    DAUB_HOST_DEVICE float lead(int x, int y, int label) const {
        return own(x, y, label) - rival(x, y, label);
    }
};

/// The lead in log density at which the narrower of its two cues is half-way.
constexpr float narrowLead = 4;

/// The length of the difference to the next pixel on the right (plane 0) or below (plane 1), squashed.
struct StepsJob {
    ConstFloatPlanes source;
    float half;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int axis) const {
        const int nextX = lesser(x + 1 - axis, source.size.width - 1);
        const int nextY = lesser(y + axis, source.size.height - 1);
        float squared = 0;
        for (int plane = 0; plane < source.count; ++plane) {
            const float difference = source(nextX, nextY, plane) - source(x, y, plane);
            squared += difference * difference;
        }
        target(x, y, axis) = squashed(sqrtf(squared), half);
    }
};

/// x, then y, times the gain.
struct PositionJob {
    float gain;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int axis) const {
        target(x, y, axis) = gain * static_cast<float>(axis == 0 ? x : y);
    }
};

/// Averages what the working grid says of a label over each cell of the fine grid.
struct PoolEvidenceJob {
    enum Channel { NarrowLead, WideLead, Paint, OwnPaint, OwnDensity, RivalDensity, ChannelCount };

    Contest densities;
    ConstLabelPlane strokes;
    PlaneLabels planes;
    int cell;
    Channels target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int label) const {
        const Rect block = Rect{x * cell, y * cell, cell, cell}.clippedTo(strokes.size);
        float sums[ChannelCount] = {};
        for (int j = block.y; j < block.bottom(); ++j) {
            for (int i = block.x; i < block.right(); ++i) {
                const float own = densities.own(i, j, label);
                const float rival = densities.rival(i, j, label);
                const float painted = strokes(i, j) == planes.ids[label] ? 1 : 0;
                sums[NarrowLead] += squashed(own - rival, narrowLead);
                sums[WideLead] += squashed(own - rival, 40);
                sums[Paint] += strokes(i, j) == unpainted ? 0 : 2 * painted - 1;
                sums[OwnPaint] += painted;
                sums[OwnDensity] += own;
                sums[RivalDensity] += rival;
            }
        }
        const float share = 1 / static_cast<float>(block.width * block.height);
        for (int channel = 0; channel < ChannelCount; ++channel) {
            target(x, y, channel, label) = share * sums[channel];
        }
    }
};

/// 1 where a coarse pixel has the label's paint, and -1 where it has another's.
DAUB_HOST_DEVICE inline float paintCue(const Channels& evidence, int x, int y, int label) {
    return squashed(evidence(x, y, PoolEvidenceJob::Paint, label), 0.05F);
}

/// The first layer's inputs for a label, on the coarse grid.
struct FirstCuesJob {
    static constexpr int cueCount = 11;

    Channels evidence;
    float densityOffset; ///< Takes the widths' factors out of the densities.
    Contest broadDensities;
    Contest distances;
    float spreads[labelIdCount - 1]; ///< Of each label's samples about their middle.
    Channels target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int label) const {
        const auto pooled = [&](int channel) { return evidence(x, y, channel, label); };
        const auto lengthCue = [](float length) { return logf(1 + length) / 2 - 1; };
        const float cues[cueCount] = {pooled(PoolEvidenceJob::NarrowLead),
                                      pooled(PoolEvidenceJob::WideLead),
                                      paintCue(evidence, x, y, label),
                                      squashed(pooled(PoolEvidenceJob::OwnDensity) + densityOffset, 40),
                                      squashed(pooled(PoolEvidenceJob::RivalDensity) + densityOffset, 40),
                                      squashed(broadDensities.lead(x, y, label), 2),
                                      squashed(broadDensities.lead(x, y, label), 20),
                                      squashed(broadDensities.own(x, y, label), 15),
                                      lengthCue(distances.own(x, y, label)),
                                      lengthCue(distances.rival(x, y, label)),
                                      lengthCue(spreads[label])};
        for (int cue = 0; cue < cueCount; ++cue) {
            target(x, y, cue, label) = cues[cue];
        }
    }
};

} // namespace daub
