// Corrects a result stroke by stroke, as a user would, and sums up what that gains.
#pragma once

#include "engine/stages/segmenter.h"
#include "engine/workspace/evaluation/object_score.h"
#include "engine/workspace/evaluation/score.h"
#include "engine/workspace/evaluation/simulated_user.h"

namespace daub {

enum class StrokePlacement {
    LargestError, ///< In the middle of the largest wrong region.
    Doubt,        ///< Where the segmenter is least sure.
    Random        ///< On any unpainted pixel.
};

struct Correction {
    Point pixel;
    LabelId label = unpainted;
    Score score; ///< Of the whole result after it.
    StrokeEffect effect;
    double seconds = 0; ///< From the new strokes to labels.
};

/// One case's figures.
struct Evaluation {
    Score first;
    double seconds = 0; ///< To the first result.
    std::vector<Correction> corrections = {};
    std::optional<ObjectScore> objects = {}; ///< Of the first result.

    /// After that many corrections, or after the last if there were fewer.
    const Score& after(std::size_t count) const;
    const Score& last() const { return after(corrections.size()); }
};

/// Adds up to `count` strokes to `scribbles` and to the segmenter, which must hold the same. It stops once
/// nothing is wrong or there is nowhere to paint.
std::vector<Correction> correct(Segmenter& segmenter, const BackendChoice& backends, LabelStore& scribbles,
                                const LabelMap& truth, int count, StrokePlacement placement,
                                std::mt19937_64 random);

/// A smaller fall in Dice is a matter of a few pixels along the boundaries.
constexpr double clearFallInDice = 0.001;

/// Shares and means over all the corrections that were made, or 0 if there were none.
struct CorrectionMeans {
    std::vector<double> dice; ///< Over the cases, after 0, 1, 2 ... corrections.
    std::size_t count = 0;
    double lowering = 0;
    double clearlyLowering = 0;
    double onErrors = 0; ///< Those that touch a wrong region.
    double claimed = 0;  ///< Over those alone.
    double spoiled = 0;
    double seconds = 0;
};

/// Means over cases.
struct Overall {
    std::size_t cases = 0;
    Score first;
    double seconds = 0;
    std::optional<CorrectionMeans> corrections; ///< Unless none were asked for.
    std::optional<ObjectScore>
        objects; ///< With the median of the counts' errors, and the sums of the counts.
};

Overall overallOf(std::span<const Evaluation> evaluations, int correctionsAskedFor);

} // namespace daub
