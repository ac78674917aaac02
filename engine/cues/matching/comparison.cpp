#include "engine/cues/matching/comparison.h"

#include "engine/base/parallel.h"

#include "engine/data/label_set.h"
#include <algorithm>

namespace daub {
namespace {

/// For each pixel of the image, the squared distance to the nearest known one, over that to the nearest of
/// its own.
std::vector<float> remotenessFrom(const Survey& known, const Survey& image) {
    const SurveyMetric metric(known, image);
    std::vector<float> within(image.count());
    for (int pixel = 0; pixel < image.count(); ++pixel) {
        std::vector<float> distances = metric.distances(image, image, pixel);
        distances.erase(distances.begin() + pixel);
        within[pixel] = std::ranges::min(distances);
    }
    // In a flat area, the slightest difference would count.
    const float floor = quantileOf(within, 0.5) / 2 + 0.03F;
    std::vector<float> ratios(image.count());
    for (int pixel = 0; pixel < image.count(); ++pixel) {
        ratios[pixel] = std::ranges::min(metric.distances(known, image, pixel)) / (within[pixel] + floor);
    }
    return ratios;
}

/// The most alike first, by a quick guess. Past a few, only those that bring another label.
std::vector<const Lesson*> nearestLessons(const TrainedModel& trained, const Survey& image) {
    constexpr std::size_t enough = 8;
    std::vector<std::pair<double, const Lesson*>> ranked(trained.lessons.size());
    forEachIndex(static_cast<int>(ranked.size()), [&](int index) {
        const Survey& known = trained.lessons[index]->survey;
        ranked[index] = {std::min(SurveyPairs(unchangedExposure(known, image).apply(known), image).misfit,
                                  SurveyPairs(levellingExposure(known, image).apply(known), image).misfit),
                         trained.lessons[index].get()};
    });
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
    std::vector<const Lesson*> lessons;
    LabelSet taught;
    for (const auto& [misfit, lesson] : ranked) {
        const LabelSet before = taught;
        for (const auto& [label, samples] : lesson->samples) {
            taught.set(label);
        }
        if (lessons.size() < enough || taught != before) {
            lessons.push_back(lesson);
        }
    }
    return lessons;
}

} // namespace

Comparison::Comparison(const TrainedModel& trained, Survey image) : lessons(nearestLessons(trained, image)) {
    const auto count = static_cast<int>(lessons.size());
    std::vector<ExposureMatch> matches(count);
    const auto matchAll = [&] {
        forEachIndex(count,
                     [&](int index) { matches[index] = matchExposure(lessons[index]->survey, image); });
    };
    matchAll();

    constexpr int mostTried = 4;
    std::vector<LightingMatch> lightings(lesser(count, mostTried));
    forEachIndex(lesser(count, mostTried),
                 [&](int index) { lightings[index] = matchLighting(lessons[index]->survey, image); });
    // Five more free terms always fit a little better.
    constexpr double clearlyBetter = 0.9;
    if (const LightingMatch best = std::ranges::min(lightings, {}, &LightingMatch::misfit);
        best.misfit < clearlyBetter * std::ranges::min(matches, {}, &ExposureMatch::misfit).misfit) {
        light = best.light;
        image = relit(std::move(image), best.light);
        matchAll();
    }

    std::vector<std::vector<float>> remoteness(count);
    forEachIndex(count, [&](int index) {
        remoteness[index] = remotenessFrom(matches[index].exposure.apply(lessons[index]->survey), image);
    });
    for (int pixel = 0; pixel < image.count(); ++pixel) {
        // Twice as far from all that is known as from its like in this image, a pixel counts half.
        constexpr double halfStrange = 4;
        const float least = (*std::ranges::min_element(
            remoteness, {}, [pixel](const auto& all) { return all[pixel]; }))[pixel];
        strangeness += (1 - 1 / (1 + std::pow(least / halfStrange, 2))) / image.count();
    }
    std::ranges::transform(matches, std::back_inserter(exposures), &ExposureMatch::exposure);
}

} // namespace daub
