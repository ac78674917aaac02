#include "engine/cues/matching/lighting.h"

#include <array>
#include <numeric>

namespace daub {
namespace {

struct LightReading {
    int pixel;
    double expected; ///< Its lightness above black in even light, up to a common factor.
    double weight;
};

/// By least squares. The terms are nearly orthogonal, so they can be fitted in turn.
ShadingSurface fitLight(const Survey& image, std::span<const LightReading> readings) {
    constexpr int terms = ShadingSurface::termCount + 1;
    std::array<std::array<double, terms>, terms> products{};
    std::array<double, terms> targets{};
    const float black = image.black(0);
    for (const auto& [pixel, expected, weight] : readings) {
        std::array<double, terms> row{expected};
        for (int term = 1; term < terms; ++term) {
            ShadingSurface alone;
            alone.factors[term - 1] = 1;
            row[term] = expected * alone.at(static_cast<float>(image.places[pixel].x),
                                            static_cast<float>(image.places[pixel].y));
        }
        for (int term = 0; term < terms; ++term) {
            targets[term] += weight * row[term] * (image.level(0, pixel) - black);
            for (int other = 0; other < terms; ++other) {
                products[term][other] += weight * row[term] * row[other];
            }
        }
    }
    // A narrow image says nothing about the terms that run across it.
    const double ridge = 1e-4 * products[0][0] + 1e-12;
    std::array<double, terms> factors{};
    for (int step = 0; step < 20 * terms; ++step) {
        const int term = step % terms;
        factors[term] = 0;
        factors[term] = (targets[term] -
                         std::inner_product(factors.begin(), factors.end(), products[term].begin(), 0.0)) /
                        (products[term][term] + ridge);
    }
    ShadingSurface light;
    for (int term = 1; term < terms && factors[0] > 0; ++term) {
        light.factors[term - 1] = static_cast<float>(factors[term] / factors[0]);
    }
    return light;
}

RelightJob relighting(const Survey& survey, const BankPlane& plane, const ShadingSurface& light,
                      FloatPlanes values) {
    return {light, plane.isLevel() ? survey.black(plane.source) : 0, values};
}

} // namespace

LightingMatch matchLighting(const Survey& from, const Survey& image) {
    // The first guess blames the light for all gradual change. The pairs then give back what the labels
    // explain.
    std::vector<LightReading> readings(image.count());
    for (int pixel = 0; pixel < image.count(); ++pixel) {
        readings[pixel] = {pixel, 1, 1};
    }
    ShadingSurface light = fitLight(image, readings);
    Survey even = relit(image, light);
    Exposure exposure = levellingExposure(from, even);
    constexpr int rounds = 10;
    for (int round = 0; round < rounds; ++round) {
        const SurveyPairs paired(exposure.apply(from), even);
        fitExposure(from, even, paired, exposure);
        readings.clear();
        for (const SurveyPairs::Pair& pair : paired.pairs) {
            readings.push_back(
                {pair.to,
                 exposure.apply({BankPlane::Kind::Gaussian}, from.level(0, pair.from)) - image.black(0),
                 pair.weight});
        }
        light = fitLight(image, readings);
        even = relit(image, light);
    }
    return {light, SurveyPairs(exposure.apply(from), even).misfit};
}

Survey relit(Survey survey, const ShadingSurface& light) {
    for (int plane = 0; plane < survey.values.count(); ++plane) {
        const RelightJob job = relighting(survey, survey.planes[plane], light, {});
        for (int pixel = 0; pixel < survey.count(); ++pixel) {
            const Position at = survey.places[pixel];
            survey.values(pixel, 0, plane) =
                job.relit(survey.values(pixel, 0, plane), static_cast<float>(at.x), static_cast<float>(at.y));
        }
    }
    return survey;
}

void relight(Backend& backend, Features& features, const Survey& survey, const ShadingSurface& light) {
    for (int plane = 0; plane < features.bank.planes.count(); ++plane) {
        const BankPlane& kind = features.bank.layout[plane];
        if (kind.kind != BankPlane::Kind::Filter) {
            backend.run(relighting(survey, kind, light, features.bank.planes.view().slice(plane)),
                        features.planes.size());
        }
        if (plane < features.colourCount) {
            backend.run(relighting(survey, kind, light, features.planes.view().slice(plane)),
                        features.planes.size());
        }
    }
}

} // namespace daub
