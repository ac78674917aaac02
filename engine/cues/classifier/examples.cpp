#include "engine/cues/classifier/examples.h"

#include "engine/base/parallel.h"
#include "engine/compute/formulas/mapping_jobs.h"
#include "engine/cues/density/label_samples.h"

#include <algorithm>
#include <map>

namespace daub {
namespace {

Raster<float> embeddingAt(const Embedding& embedding, Size working, std::span<const Point> pixels) {
    std::vector<ConstFloatPlanes> planes;
    for (const Raster<float>& grid : embedding) {
        for (int plane = 0; plane < grid.count(); ++plane) {
            planes.push_back(grid.view().slice(plane));
        }
    }
    Raster<float> row({static_cast<int>(pixels.size()), 1}, static_cast<int>(planes.size()));
    forEachIndex(row.count(), [&](int feature) {
        const ResampleJob resample{planes[feature], Placement::spanning(working, planes[feature].size), {}};
        std::ranges::transform(pixels, row.view().row(0, feature),
                               [&](Point pixel) { return resample.at(pixel.x, pixel.y, 0); });
    });
    return row;
}

} // namespace

int examplesPerLabel(std::size_t labels) {
    return static_cast<int>(std::clamp<std::size_t>(4096 / std::max<std::size_t>(labels, 1), 16, 512));
}

Examples examplesFrom(Backend& backend, const Features& features, const StrokeGrid& strokes,
                      const Embeddings* embeddings) {
    const std::vector<LabelId> labels = strokes.labels();
    Examples examples;
    for (const LabelId label : labels) {
        const std::vector<Point> pixels = sampleLabel(backend, features, strokes.working(), label,
                                                      {.samples = examplesPerLabel(labels.size())})
                                              .pixels;
        examples.pixels.insert(examples.pixels.end(), pixels.begin(), pixels.end());
        examples.labels.resize(examples.pixels.size(), label);
    }
    if (!labels.empty()) {
        examples.bank = featuresAt(backend, features.bank.planes.view(), examples.pixels);
    }
    if (embeddings != nullptr) {
        examples.dinov2 = embeddingAt(embeddings->dinov2, features.planes.size(), examples.pixels);
        examples.sam = embeddingAt(embeddings->sam, features.planes.size(), examples.pixels);
    }
    return examples;
}

Examples joinExamples(std::span<const Examples* const> parts, int mostPerLabel) {
    using Place = std::pair<const Examples*, int>;
    std::map<LabelId, std::vector<Place>> byLabel;
    for (const Examples* part : parts) {
        for (int column = 0; column < std::ssize(part->labels); ++column) {
            byLabel[part->labels[column]].emplace_back(part, column);
        }
    }
    Examples joined;
    std::vector<Place> kept;
    for (const auto& [label, places] : byLabel) {
        const std::size_t count = std::min<std::size_t>(places.size(), mostPerLabel);
        for (std::size_t index = 0; index < count; ++index) {
            const auto [part, column] = kept.emplace_back(places[index * places.size() / count]);
            joined.labels.push_back(label);
            joined.pixels.push_back(part->pixels[column]);
        }
    }
    for (const auto member : {&Examples::bank, &Examples::dinov2, &Examples::sam}) {
        if (kept.empty() ||
            std::ranges::any_of(kept, [&](Place place) { return (place.first->*member).empty(); })) {
            continue;
        }
        Raster<float>& row = joined.*member;
        row = Raster<float>({static_cast<int>(kept.size()), 1}, (kept.front().first->*member).count());
        for (int feature = 0; feature < row.count(); ++feature) {
            std::ranges::transform(kept, &row(0, 0, feature), [&](Place place) {
                return (place.first->*member)(place.second, 0, feature);
            });
        }
    }
    return joined;
}

std::vector<int> labelBounds(const Examples& examples) {
    std::vector<int> bounds{0};
    for (int column = 1; column <= std::ssize(examples.labels); ++column) {
        if (column == std::ssize(examples.labels) || examples.labels[column] != examples.labels[column - 1]) {
            bounds.push_back(column);
        }
    }
    return bounds;
}

} // namespace daub
