#include "engine/cues/matching/survey.h"

#include "engine/compute/formulas/preprocessing_jobs.h"
#include "engine/cues/density/label_samples.h"

#include <algorithm>
#include <numeric>

namespace daub {
namespace {

/// At least two. Steps of the plastic number's inverse powers cover a rectangle evenly, and resonate with no
/// pattern.
std::vector<Point> surveyedPixels(const Features& features) {
    constexpr int wanted = 512;
    const Size size = features.planes.size();
    const auto along = [](int index, double step, int length) {
        return static_cast<int>(std::fmod(0.5 + index * step, 1) * length);
    };
    std::vector<Point> pixels;
    for (int index = 0; index < 64 * wanted && std::ssize(pixels) < wanted; ++index) {
        const Point pixel{along(index, 0.7548776662, size.width), along(index, 0.5698402910, size.height)};
        if (features.transparent.empty() || features.transparent(pixel.x, pixel.y) == 0 || index < 2) {
            pixels.push_back(pixel);
        }
    }
    return pixels;
}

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

float deviationOf(std::span<const float> values) {
    const auto count = static_cast<double>(values.size());
    const double mean = std::reduce(values.begin(), values.end(), 0.0) / count;
    return static_cast<float>(
        std::sqrt(std::transform_reduce(values.begin(), values.end(), 0.0, std::plus(),
                                        [mean](float value) { return (value - mean) * (value - mean); }) /
                  count));
}

} // namespace

int Survey::sources() const {
    return 1 + std::ranges::max(planes, {}, &BankPlane::source).source;
}

float Survey::level(int source, int pixel) const {
    float sum = 0;
    float terms = 0;
    for (int index = 0; index < values.count(); ++index) {
        if (planes[index].source == source && planes[index].isLevel()) {
            sum += values(pixel, 0, index);
            ++terms;
        }
    }
    return sum / terms;
}

float Survey::black(int source) const {
    // CIELAB's cube roots all scale with the light, and its lightness is 1.16 times one of them, less 0.16.
    if (isLab) {
        return source == 0 ? -0.16F : 0;
    }
    const bool isOneChannel = source > 0 || form.ranges.size() == 1;
    const std::span<const ValueRange> ranges =
        isOneChannel ? std::span(form.ranges).subspan(greater(source - 1, 0), 1) : form.ranges;
    double sum = 0;
    for (const auto [low, high] : ranges) {
        sum += std::clamp(-low / (double{high} - low), -30.0, 0.0);
    }
    return static_cast<float>(sum / static_cast<double>(ranges.size()));
}

Survey surveyOf(Backend& backend, const Features& features, const ImageForm& form) {
    const Size size = features.planes.size();
    const std::vector<Point> pixels = surveyedPixels(features);
    const Raster<float> all = featuresAt(backend, features.bank.planes.view(), pixels);
    const std::vector<int> kept = surveyedPlanes(features.bank);
    Survey survey{Raster<float>(all.size(), static_cast<int>(kept.size())), {}, {}, features.isLab, form};
    for (int plane = 0; plane < survey.values.count(); ++plane) {
        copyPixels(all.view().slice(kept[plane]), survey.values.view().slice(plane));
        survey.planes.push_back(features.bank.layout[kept[plane]]);
    }
    for (const Point pixel : pixels) {
        survey.places.push_back(
            {ShadingSurface::coordinate(static_cast<float>(pixel.x) + 0.5F, size.width),
             ShadingSurface::coordinate(static_cast<float>(pixel.y) + 0.5F, size.height)});
    }
    return survey;
}

SurveyMetric::SurveyMetric(const Survey& a, const Survey& b) {
    for (int plane = 0; plane < a.values.count(); ++plane) {
        // The six measures of texture together count as much as one source's two levels.
        mWeights.push_back(
            (a.planes[plane].isLevel() ? 1 : 1.0F / 3) /
            ((deviationOf(a.plane(plane)) + leastScatter) * (deviationOf(b.plane(plane)) + leastScatter)));
    }
}

std::vector<float> SurveyMetric::distances(const Survey& all, const Survey& other, int pixel) const {
    std::vector<float> sums(all.count());
    for (int plane = 0; plane < all.values.count(); ++plane) {
        std::ranges::transform(
            all.plane(plane), sums, sums.begin(),
            [own = other.values(pixel, 0, plane), weight = mWeights[plane]](float value, float sum) {
                return sum + weight * (value - own) * (value - own);
            });
    }
    return sums;
}

float quantileOf(std::span<const float> values, double share) {
    std::vector<float> sorted(values.begin(), values.end());
    const auto nth =
        sorted.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(sorted.size() - 1));
    std::ranges::nth_element(sorted, nth);
    return *nth;
}

} // namespace daub
