#include "engine/data/strokes.h"

#include "engine/base/parallel.h"
#include "engine/data/run_forest.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace daub {

std::vector<std::vector<Point>> findConnected(const LabelMap& map, LabelId label, Touching touching) {
    const int width = map.size().width;
    constexpr int bandPixels = 1 << 19;
    const int bandRows = ceilDiv(bandPixels, greater(width, 1));
    std::vector<std::vector<PixelRun>> bands(ceilDiv(map.size().height, bandRows));
    forEachIndex(static_cast<int>(bands.size()), [&](int band) {
        for (int y = band * bandRows; y < lesser((band + 1) * bandRows, map.size().height); ++y) {
            const LabelId* row = map.view().row(y);
            int end = 0;
            while (const void* found = std::memchr(row + end, label, width - end)) {
                const auto begin = static_cast<int>(static_cast<const LabelId*>(found) - row);
                for (end = begin; end < width && row[end] == label;) {
                    ++end;
                }
                bands[band].push_back({y, begin, end});
            }
        }
    });
    RunForest forest(touching);
    for (const std::vector<PixelRun>& runs : bands) {
        std::ranges::for_each(runs, [&](PixelRun run) { forest.add(run, label); });
    }

    std::vector<std::vector<Point>> parts;
    forest.forEachRun([&](PixelRun run, LabelId /*label*/, std::size_t part) {
        parts.resize(std::max(parts.size(), part + 1));
        for (int x = run.begin; x < run.end; ++x) {
            parts[part].push_back({x, run.y});
        }
    });
    return parts;
}

Metric metricAlong(std::span<const Stroke> strokes) {
    double count = 0;
    double sumX = 0;
    double sumY = 0;
    double sumXx = 0;
    double sumXy = 0;
    double sumYy = 0;
    for (const Stroke& stroke : strokes) {
        for (const Point pixel : stroke) {
            const double x = pixel.x;
            const double y = pixel.y;
            count += 1;
            sumX += x;
            sumY += y;
            sumXx += x * x;
            sumXy += x * y;
            sumYy += y * y;
        }
    }
    constexpr double pixelVariance = 1.0 / 12;
    const double xx = (sumXx - sumX * sumX / count) / count + pixelVariance;
    const double xy = (sumXy - sumX * sumY / count) / count;
    const double yy = (sumYy - sumY * sumY / count) / count + pixelVariance;

    // A straight thin stroke would otherwise reach nothing beside it.
    constexpr double greatestAxisRatio = 3;
    const double spread = std::hypot((xx - yy) / 2, xy);
    const double ratio =
        std::min(std::sqrt(((xx + yy) / 2 + spread) / ((xx + yy) / 2 - spread)), greatestAxisRatio);
    const double angle = std::atan2(2 * xy, xx - yy) / 2;
    const double c = std::cos(angle);
    const double s = std::sin(angle);
    return {static_cast<float>(c * c / ratio + s * s * ratio),
            static_cast<float>(c * s * (1 / ratio - ratio)),
            static_cast<float>(s * s / ratio + c * c * ratio)};
}

} // namespace daub
