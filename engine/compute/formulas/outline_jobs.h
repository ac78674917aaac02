// The steps by which the context stage carries its guess to finer grids, and fits it to the colours there.
// Like the cues, they are fixed by the network's training.
#pragma once

#include "engine/compute/formulas/guess_jobs.h"

namespace daub {

/// A pixel and its eight neighbours, clamped at the edges, for bilinear interpolation within that pixel.
struct Neighbourhood {
    float values[3][3];

    DAUB_HOST_DEVICE Neighbourhood(const ConstFloatPlanes& planes, int x, int y, int plane) {
        const int left = greater(x - 1, 0);
        const int right = lesser(x + 1, planes.size.width - 1);
        for (int j = 0; j < 3; ++j) {
            const float* row = planes.row(clamped(y + j - 1, 0, planes.size.height - 1), plane);
            values[j][0] = row[left];
            values[j][1] = row[x];
            values[j][2] = row[right];
        }
    }

    /// The offsets from the middle are within half a pixel.
    DAUB_HOST_DEVICE float at(float dx, float dy) const {
        const auto between = [](float before, float middle, float after, float offset) {
            return middle + fabsf(offset) * ((offset < 0 ? before : after) - middle);
        };
        const auto inRow = [&](int j) { return between(values[j][0], values[j][1], values[j][2], dx); };
        return between(inRow(0), inRow(1), inRow(2), dy);
    }
};

/// Doubles a grid bilinearly, several times quicker than ResampleJob. It runs over the source.
struct DoubleJob {
    ConstFloatPlanes source;
    bool addsToTarget;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int plane) const {
        const Neighbourhood around(source, x, y, plane);
        const auto write = [&](int i, int j) {
            if (2 * x + i < target.size.width && 2 * y + j < target.size.height) {
                float& result = target(2 * x + i, 2 * y + j, plane);
                result =
                    around.at(i == 0 ? -0.25F : 0.25F, j == 0 ? -0.25F : 0.25F) + (addsToTarget ? result : 0);
            }
        };
        write(0, 0);
        write(1, 0);
        write(0, 1);
        write(1, 1);
    }
};

/// Two sides for each label: itself, then all the others. A channel has a plane for each side.
/// Writes the colours times how surely the pixel is on a side, and then that weight.
struct WeighColoursJob {
    ConstFloatPlanes colour;
    ConstFloatPlanes shares;
    Channels target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int side) const {
        const float share = side % 2 == 0 ? shares(x, y, side / 2) : 1 - shares(x, y, side / 2);
        const float weight = share * share * share * share + 1e-4F;
        for (int channel = 0; channel < colour.count; ++channel) {
            target(x, y, channel, side) = weight * colour(x, y, channel);
        }
        target(x, y, colour.count, side) = weight;
    }
};

/// In place. The divisors repeat along the planes.
struct DivideJob {
    FloatPlanes values;
    ConstFloatPlanes divisors;

    DAUB_HOST_DEVICE void operator()(int x, int y, int plane) const {
        values(x, y, plane) /= divisors(x, y, plane % divisors.count);
    }
};

/// The mean colour nearby of each side, on the fine grid.
struct LocalColours {
    static constexpr float softening = 0.002F;

    Channels means;

    /// From 1, where the colour at `pixel` is the label's mean at `place`, to -1, where it is the others'.
    DAUB_HOST_DEVICE float likeness(const ConstFloatPlanes& colour, Point pixel, Point place,
                                    int label) const {
        float own = 0;
        float others = 0;
        for (int channel = 0; channel < colour.count; ++channel) {
            const float value = colour(pixel.x, pixel.y, channel);
            const float fromOwn = value - means(place.x, place.y, channel, 2 * label);
            const float fromOthers = value - means(place.x, place.y, channel, 2 * label + 1);
            own += fromOwn * fromOwn;
            others += fromOthers * fromOthers;
        }
        return (others - own) / (others + own + softening);
    }
};

/// The fine layers' inputs beside the state. The first channel of the target must hold the label's share.
struct FineCuesJob {
    static constexpr int cueCount = 5;

    Channels evidence;
    ConstFloatPlanes colour;
    LocalColours local;
    Channels target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int label) const {
        target(x, y, 0, label) = 2 * target(x, y, 0, label) - 1;
        target(x, y, 1, label) = evidence(x, y, PoolEvidenceJob::NarrowLead, label);
        target(x, y, 2, label) = evidence(x, y, PoolEvidenceJob::WideLead, label);
        target(x, y, 3, label) = evidence(x, y, PoolEvidenceJob::Paint, label);
        target(x, y, 4, label) = local.likeness(colour, {x, y}, {x, y}, label);
    }
};

/// A label's log odds on the working grid: its score, plus as much of each pixel's own evidence as the
/// network asks for there. That keeps parts thinner than a fine pixel. It runs over the fine grid.
struct FinalScoresJob {
    Channels state;
    Contest densities; ///< The greatest is the best.
    ConstFloatPlanes colour;
    LocalColours local;
    int cell;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int label) const {
        const Neighbourhood score(state.slice(ScoreChannel), x, y, label);
        const Neighbourhood leadGain(state.slice(LeadGainChannel), x, y, label);
        const Neighbourhood likenessGain(state.slice(LikenessGainChannel), x, y, label);
        const Rect block = Rect{x * cell, y * cell, cell, cell}.clippedTo(target.size);
        const float step = 1 / static_cast<float>(cell);
        const auto offset = [&](int index) { return (static_cast<float>(index) + 0.5F) * step - 0.5F; };
        for (int j = block.y; j < block.bottom(); ++j) {
            for (int i = block.x; i < block.right(); ++i) {
                const float dx = offset(i - block.x);
                const float dy = offset(j - block.y);
                target(i, j, label) =
                    scoreGain * score.at(dx, dy) +
                    leadGain.at(dx, dy) * squashed(densities.lead(i, j, label), narrowLead) +
                    likenessGain.at(dx, dy) * local.likeness(colour, {i, j}, {x, y}, label);
            }
        }
    }
};

} // namespace daub
