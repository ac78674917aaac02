// The cues that the context stage takes from its own last guess. Like those in cue_jobs.h, they are fixed by
// the network's training.
#pragma once

#include "engine/compute/formulas/cue_jobs.h"
#include "engine/compute/formulas/pyramid_jobs.h"

namespace daub {

/// The channels of the network's state that have a meaning outside it.
enum StateChannel { ScoreChannel, StepRightChannel, StepDownChannel, LeadGainChannel, LikenessGainChannel };
/// Turns the score channel into log odds.
constexpr float scoreGain = 4;

struct SharesJob {
    ConstFloatPlanes scores;
    FloatPlanes shares;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        const float best = scores(x, y, bestPlane(scores, x, y));
        float sum = 0;
        for (int label = 0; label < scores.count; ++label) {
            // The floor keeps later products clear of denormals, which are slow.
            sum += shares(x, y, label) = expf(greater(scoreGain * (scores(x, y, label) - best), -20.0F));
        }
        for (int label = 0; label < scores.count; ++label) {
            shares(x, y, label) /= sum;
        }
    }
};

/// Prices each label's steps as the network asks, and starts its paths on its strokes.
struct StartPathsJob {
    enum Channel { RightCost, DownCost, Length, ChannelCount };

    Channels state;
    Channels evidence;
    Channels paths;

    DAUB_HOST_DEVICE void operator()(int x, int y, int label) const {
        const auto price = [](float wish) {
            const float argument = 4 * wish - 2;
            return (argument > 20 ? argument : logf(1 + expf(greater(argument, -20.0F)))) + 0.005F;
        };
        paths(x, y, RightCost, label) = price(state(x, y, StepRightChannel, label));
        paths(x, y, DownCost, label) = price(state(x, y, StepDownChannel, label));
        paths(x, y, Length, label) = evidence(x, y, PoolEvidenceJob::OwnPaint, label) > 0 ? 0 : 1000;
    }
};

/// Extends the paths both ways along one row or column, which x numbers.
struct ExtendPathsJob {
    Channels paths;
    bool alongRows;

    DAUB_HOST_DEVICE void operator()(int line, int /*y*/, int label) const {
        extend(line, label, [](float* lengths, const float* costs, std::ptrdiff_t stride, int steps) {
            float length = lengths[0];
            for (int i = 0; i < steps; ++i) {
                lengths[(i + 1) * stride] = length =
                    lesser(lengths[(i + 1) * stride], length + costs[i * stride]);
            }
        });
    }

    /// `sweep` goes one way.
    template <typename Sweep>
    DAUB_HOST_DEVICE void extend(int line, int label, Sweep sweep) const {
        const Point start = alongRows ? Point{0, line} : Point{line, 0};
        const std::ptrdiff_t stride = alongRows ? 1 : paths.planes.rowStride;
        const int count = alongRows ? paths.planes.size.width : paths.planes.size.height;
        const float* costs =
            &paths(start.x, start.y, alongRows ? StartPathsJob::RightCost : StartPathsJob::DownCost, label);
        float* lengths = &paths(start.x, start.y, StartPathsJob::Length, label);
        if (count > 1) {
            sweep(lengths, costs, stride, count - 1);
            sweep(lengths + (count - 1) * stride, costs + (count - 2) * stride, -stride, count - 1);
        }
    }
};

/// The mean of a plane's one row: x is the plane.
struct RowMeanJob {
    ConstFloatPlanes rows;
    float* means;

    DAUB_HOST_DEVICE void operator()(int plane, int /*y*/, int /*plane*/) const {
        float sum = 0;
        for (int x = 0; x < rows.size.width; ++x) {
            sum += rows(x, 0, plane);
        }
        means[plane] = sum / static_cast<float>(rows.size.width);
    }
};

/// A round's inputs beside the state, on the coarse grid.
struct GuessCuesJob {
    static constexpr int cueCount = 8;

    ConstFloatPlanes shares;
    Channels evidence;
    Contest pathLengths;
    ConstFloatPlanes votes;
    const float* sizes; ///< Each label's share of the image.
    Channels target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        // Small labels have few voters, so their votes are also counted as if all were of one size.
        const auto fairVotes = [&](int label) { return votes(x, y, label) / (sizes[label] + 0.01F); };
        float allVotes = 0;
        float allFairVotes = 0;
        for (int label = 0; label < shares.count; ++label) {
            allVotes += votes(x, y, label);
            allFairVotes += fairVotes(label);
        }
        for (int label = 0; label < shares.count; ++label) {
            const float own = pathLengths.own(x, y, label);
            const float rival = pathLengths.rival(x, y, label);
            const float cues[cueCount] = {2 * shares(x, y, label) - 1,
                                          paintCue(evidence, x, y, label),
                                          logf(1 + own) / 2 - 0.5F,
                                          logf(1 + rival) / 2 - 0.5F,
                                          (rival - own) / (rival + own + 0.1F),
                                          2 * votes(x, y, label) / allVotes - 1,
                                          2 * fairVotes(label) / allFairVotes - 1,
                                          2 * sqrtf(sizes[label] + 1e-4F) - 1};
            for (int cue = 0; cue < cueCount; ++cue) {
                target(x, y, cue, label) = cues[cue];
            }
        }
    }
};

} // namespace daub
