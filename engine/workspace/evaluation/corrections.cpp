#include "engine/workspace/evaluation/corrections.h"

#include "engine/workspace/encoding.h"
#include <algorithm>
#include <chrono>
#include <utility>

namespace daub {
namespace {

std::optional<Point> mostDoubtfulScoredPixel(Segmenter& segmenter, const LabelMap& truth) {
    constexpr int mostTried = 16;
    for (const Doubt& doubt : segmenter.doubts(mostTried)) {
        if (truth(doubt.pixel.x, doubt.pixel.y) != unpainted) {
            return doubt.pixel;
        }
    }
    return std::nullopt;
}

double meanOrZero(double sum, double count) {
    return count == 0 ? 0 : sum / count;
}

std::optional<ObjectScore> objectMeansOf(std::span<const Evaluation> evaluations) {
    ObjectScore sum;
    std::vector<double> errors;
    for (const Evaluation& evaluation : evaluations) {
        if (const std::optional<ObjectScore>& own = evaluation.objects) {
            sum = {sum.f1 + own->f1, 0, sum.found + own->found, sum.expected + own->expected};
            errors.push_back(own->countError);
        }
    }
    if (errors.empty()) {
        return std::nullopt;
    }
    std::ranges::sort(errors);
    return ObjectScore{sum.f1 / static_cast<double>(errors.size()),
                       (errors[errors.size() / 2] + errors[(errors.size() - 1) / 2]) / 2, sum.found,
                       sum.expected};
}

CorrectionMeans correctionMeansOf(std::span<const Evaluation> evaluations, int askedFor) {
    CorrectionMeans means{.dice = std::vector<double>(askedFor + 1)};
    for (const Evaluation& evaluation : evaluations) {
        for (std::size_t made = 0; made < means.dice.size(); ++made) {
            means.dice[made] += evaluation.after(made).dice / static_cast<double>(evaluations.size());
        }
        double before = evaluation.first.dice;
        for (const Correction& correction : evaluation.corrections) {
            const double fall = std::exchange(before, correction.score.dice) - correction.score.dice;
            ++means.count;
            means.lowering += fall > 0 ? 1 : 0;
            means.clearlyLowering += fall > clearFallInDice ? 1 : 0;
            means.onErrors += correction.effect.claimed ? 1 : 0;
            means.claimed += correction.effect.claimed.value_or(0);
            means.spoiled += static_cast<double>(correction.effect.spoiled);
            means.seconds += correction.seconds;
        }
    }
    means.claimed = meanOrZero(means.claimed, means.onErrors);
    for (double* sum :
         {&means.lowering, &means.clearlyLowering, &means.onErrors, &means.spoiled, &means.seconds}) {
        *sum = meanOrZero(*sum, static_cast<double>(means.count));
    }
    return means;
}

} // namespace

const Score& Evaluation::after(std::size_t count) const {
    const std::size_t made = std::min(count, corrections.size());
    return made == 0 ? first : corrections[made - 1].score;
}

std::vector<Correction> correct(Segmenter& segmenter, const BackendChoice& backends, LabelStore& scribbles,
                                const LabelMap& truth, int count, StrokePlacement placement,
                                std::mt19937_64 random) {
    LabelMap strokes = scribbles.toMap();
    const auto nextStroke = [&](const TrueRegion& largestError) -> std::optional<ShortStroke> {
        if (placement == StrokePlacement::LargestError) {
            return strokeIn(largestError, deepestPixel(largestError), truth);
        }
        const std::optional<Point> pixel = placement == StrokePlacement::Doubt
                                               ? mostDoubtfulScoredPixel(segmenter, truth)
                                               : randomFreePixel(truth, strokes, random);
        return pixel ? std::optional(strokeAt(*pixel, truth)) : std::nullopt;
    };

    std::vector<Correction> corrections;
    LabelMap result = segmenter.labels();
    while (std::ssize(corrections) < count) {
        const std::vector<TrueRegion> wrong = wrongRegions(truth, result);
        const std::optional<ShortStroke> stroke =
            wrong.empty() ? std::nullopt
                          : nextStroke(*std::ranges::max_element(wrong, {}, &TrueRegion::size));
        if (!stroke) {
            break;
        }
        for (const Point pixel : stroke->pixels) {
            strokes(pixel.x, pixel.y) = stroke->label;
        }
        // Unlike a new store, this keeps the other chunks shared, as a stroke in the window does.
        scribbles.write({0, 0, strokes.size().width, strokes.size().height}, strokes.view());
        const auto start = std::chrono::steady_clock::now();
        Inputs corrected = segmenter.inputs();
        corrected.strokes = scribbles;
        if (!isEncoded(corrected)) {
            corrected.embeddings = embeddingsFor(backends, corrected);
        }
        segmenter.setInputs(std::move(corrected));
        result = segmenter.labels();
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
        corrections.push_back({stroke->centre, stroke->label, score(truth, result),
                               effectOf(*stroke, wrong, truth, result), elapsed.count()});
    }
    return corrections;
}

Overall overallOf(std::span<const Evaluation> evaluations, int correctionsAskedFor) {
    Overall overall;
    overall.cases = evaluations.size();
    const auto cases = static_cast<double>(overall.cases);
    for (const Evaluation& evaluation : evaluations) {
        overall.first.dice += evaluation.first.dice / cases;
        overall.first.iou += evaluation.first.iou / cases;
        overall.first.boundary += evaluation.first.boundary / cases;
        overall.seconds += evaluation.seconds / cases;
    }
    overall.objects = objectMeansOf(evaluations);
    if (correctionsAskedFor > 0) {
        overall.corrections = correctionMeansOf(evaluations, correctionsAskedFor);
    }
    return overall;
}

} // namespace daub
