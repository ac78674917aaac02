#include "engine/cues/classifier/exposure.h"

#include "engine/cues/density/label_samples.h"

#include <algorithm>
#include <numeric>

namespace daub {
namespace {

std::vector<int> surveyedPlanes(const FeatureBank& bank) {
    using enum BankPlane::Kind;
    std::vector<int> planes;
    for (int index = 0; index < std::ssize(bank.layout); ++index) {
        const auto [kind, source, scale] = bank.layout[index];
        if ((kind == Gaussian && (scale == 1 || scale == 3)) ||
            (kind == Curvature && source == 0 && (scale == 1 || scale == 2)) ||
            (kind == Structure && (scale == 0 || scale == 2) && bank.indexOf(bank.layout[index]) == index)) {
            planes.push_back(index);
        }
    }
    return planes;
}

std::span<const float> surveyPlane(const Raster<float>& survey, int plane) {
    return {survey.view().row(0, plane), survey.size().area()};
}

float quantileOf(std::span<const float> values, double share) {
    std::vector<float> sorted(values.begin(), values.end());
    const auto nth =
        sorted.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(sorted.size() - 1));
    std::ranges::nth_element(sorted, nth);
    return *nth;
}

/// The mean distance from the median.
float scatterOf(std::span<const float> values) {
    const float median = quantileOf(values, 0.5);
    return std::transform_reduce(values.begin(), values.end(), 0.0F, std::plus(),
                                 [median](float value) { return std::abs(value - median); }) /
           static_cast<float>(values.size());
}

float deviationOf(std::span<const float> values) {
    const auto count = static_cast<double>(values.size());
    const double mean = std::reduce(values.begin(), values.end(), 0.0) / count;
    return static_cast<float>(
        std::sqrt(std::transform_reduce(values.begin(), values.end(), 0.0, std::plus(),
                                        [mean](float value) { return (value - mean) * (value - mean); }) /
                  count));
}

/// Measurements are each scaled by their own range, so the same stored value has another place in each image.
Exposure exposureByForms(const Survey& from, const Survey& to) {
    const ImageForm& lesson = from.form;
    const ImageForm& image = to.form;
    const auto channels = static_cast<int>(image.ranges.size());
    const int sources = 1 + std::ranges::max(to.planes, {}, &BankPlane::source).source;
    const int firstSource = sources - channels;
    Exposure exposure{std::vector(sources, 1.0F), std::vector(sources, 0.0F)};
    if (lesson.model != ColourModel::Channels || image.model != ColourModel::Channels) {
        return exposure;
    }
    const std::vector<ValueRange> learnt = rangesFor(image, lesson);
    float gains = 0;
    float offsets = 0;
    for (int channel = 0; channel < channels; ++channel) {
        const auto [low, high] = image.ranges[channel];
        const double span = double{high} - low;
        const auto bounded = [](double value) { return static_cast<float>(std::clamp(value, -1e3, 1e3)); };
        gains += exposure.gains[firstSource + channel] =
            bounded((double{learnt[channel].high} - learnt[channel].low) / span);
        offsets += exposure.offsets[firstSource + channel] =
            bounded((double{learnt[channel].low} - low) / span);
    }
    exposure.gains[0] = gains / static_cast<float>(channels);
    exposure.offsets[0] = offsets / static_cast<float>(channels);
    return exposure;
}

/// Iterative closest points: pixels are paired with the most similar ones of the other image, in both
/// directions, and the exposure is fitted to the pairs.
class ExposureFitter {
public:
    ExposureFitter(const Survey& from, const Survey& to)
        : mFrom(from.values), mTo(to.values), mSharesGain(to.isLab), mPlanes(to.planes) {}

    /// The exposure that makes the medians and the scatters equal.
    Exposure levelled(Exposure exposure) const {
        for (int plane = mFrom.count() - 1; plane >= 0; --plane) {
            const std::span<const float> from = surveyPlane(mFrom, plane);
            const std::span<const float> to = surveyPlane(mTo, plane);
            if (mPlanes[plane].isLevel() && lesser(scatterOf(from), scatterOf(to)) > leastScatter) {
                const float gain = exposure.gains[mPlanes[plane].source] = scatterOf(to) / scatterOf(from);
                exposure.offsets[mPlanes[plane].source] = quantileOf(to, 0.5) - gain * quantileOf(from, 0.5);
            }
        }
        return exposure;
    }

    std::pair<Exposure, double> refine(Exposure exposure) const {
        constexpr int rounds = 8;
        for (int round = 0; round < rounds; ++round) {
            std::vector<Pair> pairs = pairUp(exposure);
            weigh(pairs);
            for (int source = 0; source < std::ssize(exposure.gains); ++source) {
                fit(pairs, source, exposure);
            }
        }
        double misfit = 0;
        for (const Pair& pair : pairUp(exposure)) {
            misfit += std::log1p(pair.squaredDistance);
        }
        return {exposure, misfit};
    }

    std::vector<float> remoteness(const Exposure& exposure) const {
        const Raster<float> from = exposed(exposure);
        const std::vector<float> weights = planeWeights(from, from);
        const auto nearest = [&](const Raster<float>& survey, bool isItself) {
            std::vector<float> least(survey.size().area());
            for (int pixel = 0; pixel < std::ssize(least); ++pixel) {
                std::vector<float> distances = distancesTo(from, survey, pixel, weights);
                if (isItself) {
                    distances.erase(distances.begin() + pixel);
                }
                least[pixel] = std::ranges::min(distances);
            }
            return least;
        };
        constexpr float leastUsual = 0.1F;
        const float usual = quantileOf(nearest(from, true), 0.9) + leastUsual;
        std::vector<float> remoteness = nearest(mTo, false);
        for (float& squared : remoteness) {
            squared /= usual;
        }
        return remoteness;
    }

private:
    static constexpr float leastScatter = 1e-4F;

    struct Pair {
        int from = 0;
        int to = 0;
        float squaredDistance = std::numeric_limits<float>::max();
        double weight = 0;
    };

    Raster<float> exposed(const Exposure& exposure) const {
        Raster<float> survey(mFrom.size(), mFrom.count());
        for (int plane = 0; plane < survey.count(); ++plane) {
            std::ranges::transform(surveyPlane(mFrom, plane), survey.view().row(0, plane),
                                   [&](float value) { return exposure.apply(mPlanes[plane], value); });
        }
        return survey;
    }

    /// Of squared differences. The six measures of texture together count as much as one source's levels.
    std::vector<float> planeWeights(const Raster<float>& a, const Raster<float>& b) const {
        std::vector<float> weights(mPlanes.size());
        for (int plane = 0; plane < a.count(); ++plane) {
            weights[plane] = (mPlanes[plane].isLevel() ? 1 : 1.0F / 3) /
                             ((deviationOf(surveyPlane(a, plane)) + leastScatter) *
                              (deviationOf(surveyPlane(b, plane)) + leastScatter));
        }
        return weights;
    }

    /// Squared, from each pixel of one survey to one pixel of another.
    static std::vector<float> distancesTo(const Raster<float>& all, const Raster<float>& other, int pixel,
                                          std::span<const float> weights) {
        std::vector<float> distances(all.size().area());
        for (int plane = 0; plane < all.count(); ++plane) {
            std::ranges::transform(
                surveyPlane(all, plane), distances, distances.begin(),
                [own = other(pixel, 0, plane), weight = weights[plane]](float value, float sum) {
                    return sum + weight * (value - own) * (value - own);
                });
        }
        return distances;
    }

    std::vector<Pair> pairUp(const Exposure& exposure) const {
        const Raster<float> from = exposed(exposure);
        const std::vector<float> weights = planeWeights(from, mTo);
        std::vector<Pair> pairs(from.size().area());
        for (int to = 0; to < mTo.size().width; ++to) {
            const std::vector<float> distances = distancesTo(from, mTo, to, weights);
            Pair nearest;
            for (int pixel = 0; pixel < std::ssize(distances); ++pixel) {
                for (Pair* pair : {&nearest, &pairs[pixel]}) {
                    if (distances[pixel] < pair->squaredDistance) {
                        *pair = {pixel, to, distances[pixel]};
                    }
                }
            }
            pairs.push_back(nearest);
        }
        return pairs;
    }

    /// So that what only one of the images has hardly counts. The weights sum to 1.
    static void weigh(std::span<Pair> pairs) {
        std::vector<float> distances(pairs.size());
        std::ranges::transform(pairs, distances.begin(), &Pair::squaredDistance);
        const double tolerated = 5.0 * quantileOf(distances, 0.5) + 1e-6;
        double sum = 0;
        for (Pair& pair : pairs) {
            sum += pair.weight = 1 / (1 + pair.squaredDistance / tolerated);
        }
        for (Pair& pair : pairs) {
            pair.weight /= sum;
        }
    }

    /// Weighted moments of one side of the pairs.
    struct Moments {
        double level = 0;
        double energy = 0; ///< The variance of the level, and the squares of the texture.
    };

    Moments momentsOf(std::span<const Pair> pairs, int source, const Raster<float>& survey,
                      int Pair::*side) const {
        std::vector<int> levels;
        std::vector<int> textures;
        for (int plane = 0; plane < survey.count(); ++plane) {
            if (mPlanes[plane].source == source) {
                (mPlanes[plane].isLevel() ? levels : textures).push_back(plane);
            }
        }
        Moments moments;
        for (const Pair& pair : pairs) {
            double level = 0;
            for (const int plane : levels) {
                level += survey(pair.*side, 0, plane) / static_cast<double>(levels.size());
            }
            moments.level += pair.weight * level;
            moments.energy += pair.weight * level * level;
            for (const int plane : textures) {
                moments.energy += pair.weight * std::pow(survey(pair.*side, 0, plane), 2);
            }
        }
        moments.energy = std::max(moments.energy - moments.level * moments.level, 0.0);
        return moments;
    }

    void fit(std::span<const Pair> pairs, int source, Exposure& exposure) const {
        const Moments from = momentsOf(pairs, source, mFrom, &Pair::from);
        const Moments to = momentsOf(pairs, source, mTo, &Pair::to);
        float& gain = exposure.gains[source];
        if (mSharesGain && source > 0) {
            gain = exposure.gains[0];
        } else if (std::min(from.energy, to.energy) > leastScatter * leastScatter) {
            gain = static_cast<float>(std::sqrt(to.energy / from.energy));
        }
        exposure.offsets[source] = static_cast<float>(to.level - gain * from.level);
    }

    const Raster<float>& mFrom;
    const Raster<float>& mTo;
    bool mSharesGain; ///< Chroma alone varies too little to tell its gain.
    std::vector<BankPlane> mPlanes;
};

} // namespace

Survey surveyOf(Backend& backend, const Features& features, const ImageForm& form) {
    // Steps of the plastic number's inverse powers cover a rectangle evenly, and resonate with no pattern.
    constexpr int surveyed = 512;
    const Size size = features.planes.size();
    const auto along = [](int index, double step, int length) {
        return static_cast<int>(std::fmod(0.5 + index * step, 1) * length);
    };
    std::vector<Point> pixels;
    for (int index = 0; index < 64 * surveyed && std::ssize(pixels) < surveyed; ++index) {
        const Point pixel{along(index, 0.7548776662, size.width), along(index, 0.5698402910, size.height)};
        if (features.transparent.empty() || features.transparent(pixel.x, pixel.y) == 0 || index < 2) {
            pixels.push_back(pixel);
        }
    }
    const Raster<float> all = featuresAt(backend, features.bank.planes.view(), pixels);
    const std::vector<int> kept = surveyedPlanes(features.bank);
    Survey survey{Raster<float>(all.size(), static_cast<int>(kept.size())), {}, features.isLab, form};
    for (int plane = 0; plane < survey.values.count(); ++plane) {
        copyPixels(all.view().slice(kept[plane]), survey.values.view().slice(plane));
        survey.planes.push_back(features.bank.layout[kept[plane]]);
    }
    return survey;
}

ExposureMatch matchExposure(const Survey& survey, const Survey& other) {
    const ExposureFitter fitter(survey, other);
    const Exposure unchanged = exposureByForms(survey, other);
    const auto [fromUnchanged, unchangedMisfit] = fitter.refine(unchanged);
    const auto [fromLevelled, levelledMisfit] = fitter.refine(fitter.levelled(unchanged));
    const Exposure& best = levelledMisfit < unchangedMisfit ? fromLevelled : fromUnchanged;
    return {best, fitter.remoteness(best)};
}

double strangenessOf(std::span<const ExposureMatch> matches) {
    // At twice the usual distance from all that is known, a pixel counts half.
    constexpr double halfStrange = 4;
    const std::size_t pixels = matches.front().remoteness.size();
    double sum = 0;
    for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
        float least = std::numeric_limits<float>::max();
        for (const ExposureMatch& match : matches) {
            least = lesser(least, match.remoteness[pixel]);
        }
        sum += 1 - 1 / (1 + std::pow(least / halfStrange, 2));
    }
    return sum / static_cast<double>(pixels);
}

} // namespace daub
