#include "engine/cues/classifier/examples.h"

#include "engine/base/parallel.h"
#include "engine/compute/formulas/discriminant_jobs.h"
#include "engine/compute/formulas/mapping_jobs.h"
#include "engine/cues/density/label_samples.h"

#include <algorithm>
#include <map>

namespace daub {
namespace {

GridTaps tapsOn(const ConstFloatPlanes& grid, Size working, Point pixel) {
    const auto [width, height] = grid.size;
    const auto rowStride = static_cast<int>(grid.rowStride);
    const Placement placement = Placement::spanning(working, grid.size);
    const double x = clamped(placement.originX + placement.stepX * pixel.x, 0.0, width - 1.0);
    const double y = clamped(placement.originY + placement.stepY * pixel.y, 0.0, height - 1.0);
    const Point corner{static_cast<int>(x), static_cast<int>(y)};
    return {corner.y * rowStride + corner.x, corner.x + 1 < width ? 1 : 0,
            corner.y + 1 < height ? rowStride : 0, static_cast<float>(x - corner.x),
            static_cast<float>(y - corner.y)};
}

Raster<float> embeddingOnHost(Backend& backend, const Embedding& embedding, Size working,
                              std::span<const Point> pixels) {
    if (embedding.empty() || pixels.empty()) {
        return {};
    }
    std::vector<DeviceRaster<float>> grids;
    for (const Raster<float>& grid : embedding) {
        grids.push_back(upload(backend, grid));
    }
    return download(backend, embeddingAt(backend, grids, working, pixels).view());
}

} // namespace

DeviceRaster<float> embeddingAt(Backend& backend, std::span<const DeviceRaster<float>> grids, Size working,
                                std::span<const Point> pixels) {
    int features = 0;
    for (const DeviceRaster<float>& grid : grids) {
        features += grid.count();
    }
    DeviceRaster<float> row(backend, {static_cast<int>(pixels.size()), 1}, features);
    std::vector<GridTaps> taps(pixels.size());
    int first = 0;
    for (const DeviceRaster<float>& grid : grids) {
        std::ranges::transform(pixels, taps.begin(),
                               [&](Point pixel) { return tapsOn(grid.view(), working, pixel); });
        backend.run(InterpolateExamplesJob{grid.view(), uploadRow<GridTaps>(backend, taps).view().data,
                                           row.view().slice(first, grid.count())},
                    row.size(), grid.count());
        first += grid.count();
    }
    return row;
}

int examplesPerLabel(std::size_t labels) {
    return static_cast<int>(std::clamp<std::size_t>(4096 / std::max<std::size_t>(labels, 1), 16, 512));
}

Examples examplesFrom(Backend& backend, const Features& features, const StrokeGrid& strokes,
                      const Embeddings* embeddings) {
    const std::vector<LabelId> labels = strokes.labels();
    Examples examples;
    std::vector<std::vector<Point>> byLabel(labels.size());
    forEachIndex(static_cast<int>(labels.size()), [&](int plane) {
        byLabel[plane] =
            placeSamples(features, strokes, labels[plane], {.samples = examplesPerLabel(labels.size())})
                .pixels;
    });
    for (std::size_t plane = 0; plane < labels.size(); ++plane) {
        examples.pixels.insert(examples.pixels.end(), byLabel[plane].begin(), byLabel[plane].end());
        examples.labels.resize(examples.pixels.size(), labels[plane]);
    }
    if (!labels.empty()) {
        examples.bank = featuresAt(backend, features.bank.planes.view(), examples.pixels);
    }
    if (embeddings != nullptr) {
        examples.dinov2 =
            embeddingOnHost(backend, embeddings->dinov2, features.planes.size(), examples.pixels);
        examples.sam = embeddingOnHost(backend, embeddings->sam, features.planes.size(), examples.pixels);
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
