#include "engine/cues/density/label_samples.h"

#include "engine/base/error.h"
#include "engine/cues/density/sampling.h"

#include <algorithm>

namespace daub {
namespace {

/// Empty if the image is opaque, or they are all transparent.
std::vector<Stroke> visibleStrokes(const std::vector<Stroke>& strokes,
                                   const Raster<std::uint8_t>& transparent) {
    if (transparent.empty()) {
        return {};
    }
    std::vector<Stroke> visible = strokes;
    for (Stroke& stroke : visible) {
        std::erase_if(stroke, [&](Point pixel) { return transparent(pixel.x, pixel.y) != 0; });
    }
    std::erase(visible, Stroke{});
    return visible;
}

} // namespace

Raster<float> featuresAt(Backend& backend, ConstFloatPlanes features, std::span<const Point> pixels) {
    if (pixels.empty()) {
        return Raster<float>({0, 1}, features.count);
    }
    const DeviceRaster<Point> places = uploadRow(backend, pixels);
    DeviceRaster<float> values(backend, places.size(), features.count);
    backend.run(GatherFeaturesJob{features, places.view().data, values.view()}, values.size(),
                values.count());
    return download(backend, values.view());
}

LabelSamples placeSamples(const Features& features, const StrokeGrid& grid, LabelId label,
                          const DensitySettings& settings) {
    // Labels that share a plane get equal parts, or one with many strokes would crowd out the others.
    const std::vector<LabelId> sharers = grid.standingAs(label);
    const std::size_t budget = settings.exact ? std::numeric_limits<std::size_t>::max()
                                              : ceilDiv(settings.samples, static_cast<int>(sharers.size()));
    LabelSamples samples;
    for (const LabelId sharer : sharers) {
        const std::vector<Stroke> visible = visibleStrokes(grid.strokesOf(sharer), features.transparent);
        const std::vector<Stroke>& strokes = visible.empty() ? grid.strokesOf(sharer) : visible;
        std::vector<Metric> metrics(strokes.size());
        if (settings.spatialKernel == SpatialKernel::Label) {
            std::ranges::fill(metrics, metricAlong(strokes));
        } else if (settings.spatialKernel == SpatialKernel::Stroke) {
            std::ranges::transform(strokes, metrics.begin(), [](const Stroke& stroke) {
                return metricAlong({&stroke, 1});
            });
        }
        for (const Sample& chosen : chooseSamples(strokes, budget)) {
            samples.pixels.push_back(chosen.pixel);
            samples.metrics.push_back(metrics[chosen.stroke]);
        }
    }
    return samples;
}

LabelSamples sampleLabel(Backend& backend, const Features& features, const StrokeGrid& grid, LabelId label,
                         const DensitySettings& settings) {
    LabelSamples samples = placeSamples(features, grid, label, settings);
    samples.features = featuresAt(backend, features.planes.view(), samples.pixels);
    samples.colourCount = features.colourCount;
    return samples;
}

Raster<float> joinSamples(std::span<const Raster<float>* const> rows, int most) {
    const int features = rows.front()->count();
    std::size_t total = 0;
    for (const Raster<float>* row : rows) {
        if (row->count() != features) {
            throw Error("images with " + std::to_string(features) + " and " + std::to_string(row->count()) +
                        " features cannot share a model");
        }
        total += row->size().width;
    }
    Raster<float> joined({static_cast<int>(std::min<std::size_t>(most, total)), 1}, features);
    std::size_t passed = 0;
    for (int x = 0; x < joined.size().width; ++x) {
        const std::size_t wanted = x * total / joined.size().width;
        for (; wanted >= passed + rows.front()->size().width; rows = rows.subspan(1)) {
            passed += rows.front()->size().width;
        }
        for (int feature = 0; feature < features; ++feature) {
            joined(x, 0, feature) = (*rows.front())(static_cast<int>(wanted - passed), 0, feature);
        }
    }
    return joined;
}

} // namespace daub
