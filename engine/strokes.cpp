#include "engine/strokes.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace daub {
namespace {

/// Consecutive pixels of a row, and a node of a union-find forest.
struct PixelRun {
    int y;
    int begin;
    int end;
    std::size_t parent;
};

std::size_t rootOf(std::vector<PixelRun>& runs, std::size_t index) {
    while (runs[index].parent != index) {
        index = runs[index].parent = runs[runs[index].parent].parent;
    }
    return index;
}

std::vector<PixelRun> connectedRuns(const LabelMap& map, LabelId label, Touching touching) {
    const int overlap = touching == Touching::AtSides ? 1 : 0;
    std::vector<PixelRun> runs;
    const int width = map.size().width;
    std::size_t above = 0;
    for (int y = 0; y < map.size().height; ++y) {
        const LabelId* row = map.view().row(y);
        const std::size_t rowStart = runs.size();
        int end = 0;
        while (const void* found = std::memchr(row + end, label, width - end)) {
            const auto begin = static_cast<int>(static_cast<const LabelId*>(found) - row);
            for (end = begin; end < width && row[end] == label;) {
                ++end;
            }
            runs.push_back({y, begin, end, runs.size()});
            while (above < rowStart && runs[above].end < begin + overlap) {
                ++above;
            }
            for (std::size_t other = above; other < rowStart && runs[other].begin <= end - overlap; ++other) {
                const std::size_t a = rootOf(runs, other);
                const std::size_t b = rootOf(runs, runs.size() - 1);
                runs[std::max(a, b)].parent = std::min(a, b);
            }
        }
        above = rowStart;
    }
    return runs;
}

} // namespace

std::vector<std::vector<Point>> findConnected(const LabelMap& map, LabelId label, Touching touching) {
    std::vector<PixelRun> runs = connectedRuns(map, label, touching);
    std::vector<Stroke> strokes;
    std::vector<std::size_t> strokeOfRoot(runs.size());
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const std::size_t root = rootOf(runs, index);
        if (root == index) {
            strokeOfRoot[root] = strokes.size();
            strokes.emplace_back();
        }
        Stroke& stroke = strokes[strokeOfRoot[root]];
        for (int x = runs[index].begin; x < runs[index].end; ++x) {
            stroke.push_back({x, runs[index].y});
        }
    }
    return strokes;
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
