#include "engine/cues/matching/exposure.h"

#include <algorithm>
#include <numeric>

namespace daub {
namespace {

/// The scatter is the mean distance from the median.
std::pair<float, float> medianAndScatter(std::span<const float> values) {
    const float median = quantileOf(values, 0.5);
    const float sum = std::transform_reduce(values.begin(), values.end(), 0.0F, std::plus(),
                                            [median](float value) { return std::abs(value - median); });
    return {median, sum / static_cast<float>(values.size())};
}

struct PairedMoments {
    double level = 0;
    double energy = 0; ///< The variance of the level, and the squares of the texture.
};

PairedMoments momentsOf(const SurveyPairs& paired, int SurveyPairs::Pair::*side, const Survey& survey,
                        int source) {
    PairedMoments moments;
    for (const SurveyPairs::Pair& pair : paired.pairs) {
        const double level = survey.level(source, pair.*side);
        moments.level += pair.weight * level;
        moments.energy += pair.weight * level * level;
        for (int plane = 0; plane < survey.values.count(); ++plane) {
            if (survey.planes[plane].source == source && !survey.planes[plane].isLevel()) {
                moments.energy += pair.weight * std::pow(survey.values(pair.*side, 0, plane), 2);
            }
        }
    }
    moments.energy = std::max(moments.energy - moments.level * moments.level, 0.0);
    return moments;
}

} // namespace

Survey Exposure::apply(Survey survey) const {
    for (int plane = 0; plane < survey.values.count(); ++plane) {
        std::ranges::transform(survey.plane(plane), survey.values.view().row(0, plane),
                               [&](float value) { return apply(survey.planes[plane], value); });
    }
    return survey;
}

SurveyPairs::SurveyPairs(const Survey& from, const Survey& to) : pairs(from.count()) {
    const SurveyMetric metric(from, to);
    for (int other = 0; other < to.count(); ++other) {
        const std::vector<float> distances = metric.distances(from, to, other);
        Pair nearest;
        for (int pixel = 0; pixel < from.count(); ++pixel) {
            for (Pair* pair : {&nearest, &pairs[pixel]}) {
                if (distances[pixel] < pair->squaredDistance) {
                    *pair = {pixel, other, distances[pixel]};
                }
            }
        }
        pairs.push_back(nearest);
    }
    std::vector<float> distances(pairs.size());
    std::ranges::transform(pairs, distances.begin(), &Pair::squaredDistance);
    const double tolerated = 5.0 * quantileOf(distances, 0.5) + 1e-6;
    double sum = 0;
    for (Pair& pair : pairs) {
        sum += pair.weight = 1 / (1 + pair.squaredDistance / tolerated);
        misfit += std::log1p(pair.squaredDistance) / static_cast<double>(pairs.size());
    }
    for (Pair& pair : pairs) {
        pair.weight /= sum;
    }
}

Exposure unchangedExposure(const Survey& from, const Survey& to) {
    Exposure exposure{std::vector(to.sources(), 1.0F), std::vector(to.sources(), 0.0F)};
    if (from.form.model != ColourModel::Channels || to.form.model != ColourModel::Channels) {
        return exposure;
    }
    // Measurements are each scaled by their own range, so a stored value has another place in each image.
    const std::vector<ValueRange> learnt = rangesFor(to.form, from.form);
    const auto channels = static_cast<int>(learnt.size());
    float gains = 0;
    float offsets = 0;
    for (int channel = 0; channel < channels; ++channel) {
        const ValueRange own = to.form.ranges[channel];
        const auto scaled = [own](double length) {
            return static_cast<float>(std::clamp(length / (double{own.high} - own.low), -1e3, 1e3));
        };
        const int source = to.sources() - channels + channel;
        gains += exposure.gains[source] = scaled(double{learnt[channel].high} - learnt[channel].low);
        offsets += exposure.offsets[source] = scaled(double{learnt[channel].low} - own.low);
    }
    exposure.gains[0] = gains / static_cast<float>(channels);
    exposure.offsets[0] = offsets / static_cast<float>(channels);
    return exposure;
}

Exposure levellingExposure(const Survey& from, const Survey& to) {
    Exposure exposure = unchangedExposure(from, to);
    for (int plane = from.values.count() - 1; plane >= 0; --plane) {
        const auto [fromMedian, fromScatter] = medianAndScatter(from.plane(plane));
        const auto [toMedian, toScatter] = medianAndScatter(to.plane(plane));
        if (from.planes[plane].isLevel() && lesser(fromScatter, toScatter) > SurveyMetric::leastScatter) {
            const float gain = exposure.gains[from.planes[plane].source] = toScatter / fromScatter;
            exposure.offsets[from.planes[plane].source] = toMedian - gain * fromMedian;
        }
    }
    return exposure;
}

void fitExposure(const Survey& from, const Survey& to, const SurveyPairs& paired, Exposure& exposure) {
    for (int source = 0; source < std::ssize(exposure.gains); ++source) {
        const PairedMoments before = momentsOf(paired, &SurveyPairs::Pair::from, from, source);
        const PairedMoments after = momentsOf(paired, &SurveyPairs::Pair::to, to, source);
        float& gain = exposure.gains[source];
        // Chroma alone varies too little to tell its gain.
        if (to.isLab && source > 0) {
            gain = exposure.gains[0];
        } else if (std::min(before.energy, after.energy) > std::pow(SurveyMetric::leastScatter, 2)) {
            gain = static_cast<float>(std::sqrt(after.energy / before.energy));
        }
        exposure.offsets[source] = static_cast<float>(after.level - gain * before.level);
    }
}

ExposureMatch matchExposure(const Survey& from, const Survey& to) {
    const auto refined = [&](Exposure exposure) -> ExposureMatch {
        constexpr int rounds = 8;
        for (int round = 0; round < rounds; ++round) {
            fitExposure(from, to, {exposure.apply(from), to}, exposure);
        }
        return {exposure, SurveyPairs(exposure.apply(from), to).misfit};
    };
    const ExposureMatch unchanged = refined(unchangedExposure(from, to));
    const ExposureMatch levelled = refined(levellingExposure(from, to));
    return levelled.misfit < unchanged.misfit ? levelled : unchanged;
}

} // namespace daub
