#include "engine/objects/separation/hills.h"

#include "engine/base/parallel.h"

#include <algorithm>
#include <numeric>

namespace daub {
namespace {

struct Pass {
    float height;
    int first;
    int second;
};

/// The highest of each cell and its neighbours, by its place in reading order; the first among equals.
std::vector<int> waysUp(const Raster<float>& relief) {
    const Size size = relief.size();
    const std::span<const float> heights = relief.values();
    std::vector<int> ways(size.area());
    forEachIndex(size.height, [&](int y) {
        for (int x = 0, cell = y * size.width; x < size.width; ++x, ++cell) {
            int best = cell;
            if (heights[cell] > 0) {
                const Rect around = Rect{x, y, 1, 1}.withMargin(1).clippedTo(size);
                best = around.y * size.width + around.x;
                for (int row = around.y; row < around.bottom(); ++row) {
                    for (int other = row * size.width + around.x; other < row * size.width + around.right();
                         ++other) {
                        best = heights[other] > heights[best] ? other : best;
                    }
                }
            }
            ways[cell] = best;
        }
    });
    return ways;
}

/// Gives every summit a hill.
Hills slopesOf(const Raster<float>& relief) {
    const std::span<const float> heights = relief.values();
    const std::vector<int> ways = waysUp(relief);
    Hills hills{Raster<int>(relief.size()), {0}};
    const std::span<int> index = hills.index.values();
    for (int cell = 0; cell < std::ssize(ways); ++cell) {
        if (heights[cell] <= 0) {
            continue;
        }
        int reached = cell;
        while (index[reached] == 0 && ways[reached] != reached) {
            reached = ways[reached];
        }
        if (index[reached] == 0) {
            index[reached] = static_cast<int>(hills.peaks.size());
            hills.peaks.push_back(heights[reached]);
        }
        for (int passed = cell; index[passed] == 0; passed = ways[passed]) {
            index[passed] = index[reached];
        }
    }
    return hills;
}

/// The highest first. One that is too low to join its two hills is left out.
std::vector<Pass> passesBetween(const Hills& hills, const Raster<float>& relief, float prominence,
                                float lowestPeak) {
    const auto [width, height] = relief.size();
    const std::span<const int> index = hills.index.values();
    std::vector<Pass> passes;
    const auto cross = [&](int cell, int other) {
        if (index[other] != 0 && index[other] != index[cell]) {
            const float level = std::min(relief.values()[cell], relief.values()[other]);
            const float lower = std::min(hills.peaks[index[cell]], hills.peaks[index[other]]);
            if (lower < lowestPeak || lower - level < prominence) {
                passes.push_back({level, index[cell], index[other]});
            }
        }
    };
    for (int y = 0, cell = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x, ++cell) {
            if (index[cell] != 0) {
                cross(cell, x > 0 ? cell - 1 : cell);
                cross(cell, y > 0 ? cell - width : cell);
            }
        }
    }
    std::ranges::stable_sort(passes, std::greater(), &Pass::height);
    return passes;
}

} // namespace

Hills hillsOf(const Raster<float>& relief, float prominence, float lowestPeak) {
    Hills hills = slopesOf(relief);
    std::vector<int> higher(hills.peaks.size());
    std::iota(higher.begin(), higher.end(), 0);
    const auto topOf = [&](int hill) {
        while (higher[hill] != hill) {
            hill = higher[hill] = higher[higher[hill]];
        }
        return hill;
    };
    for (const Pass& pass : passesBetween(hills, relief, prominence, lowestPeak)) {
        int lower = topOf(pass.first);
        int upper = topOf(pass.second);
        if (hills.peaks[lower] > hills.peaks[upper]) {
            std::swap(lower, upper);
        }
        if (hills.peaks[lower] < lowestPeak || hills.peaks[lower] - pass.height < prominence) {
            higher[lower] = upper;
        }
    }
    for (int& hill : hills.index.values()) {
        hill = topOf(hill);
    }
    return hills;
}

} // namespace daub
