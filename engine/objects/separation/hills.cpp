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
        const std::array rows{greater(y - 1, 0), y, lesser(y + 1, size.height - 1)};
        for (int x = 0, cell = y * size.width; x < size.width; ++x, ++cell) {
            int best = cell;
            float highest = 0;
            if (heights[cell] > 0) {
                for (const int row : rows) {
                    for (const int column : {greater(x - 1, 0), x, lesser(x + 1, size.width - 1)}) {
                        const int other = row * size.width + column;
                        best = heights[other] > highest ? other : best;
                        highest = std::max(highest, heights[other]);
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
        if (heights[cell] > 0 && ways[cell] == cell) {
            index[cell] = static_cast<int>(hills.peaks.size());
            hills.peaks.push_back(heights[cell]);
        }
    }
    forEachRange(static_cast<int>(ways.size()), [&](int begin, int end) {
        for (int cell = begin; cell < end; ++cell) {
            // A cell that this range has passed already knows its summit's hill.
            int reached = ways[cell];
            while (ways[reached] != reached && (reached < begin || reached > cell)) {
                reached = ways[reached];
            }
            if (reached != cell) {
                index[cell] = index[reached];
            }
        }
    });
    return hills;
}

/// The highest first. One that is too low to join its two hills is left out.
std::vector<Pass> passesBetween(const Hills& hills, const Raster<float>& relief, float prominence,
                                float lowestPeak) {
    const int width = relief.size().width;
    const std::span<const int> index = hills.index.values();
    std::vector<std::vector<Pass>> byRow(relief.size().height);
    forEachIndex(relief.size().height, [&](int y) {
        const auto cross = [&](int cell, int other) {
            if (index[other] != index[cell] && index[other] != 0 && index[cell] != 0) {
                const float level = std::min(relief.values()[cell], relief.values()[other]);
                const float lower = std::min(hills.peaks[index[cell]], hills.peaks[index[other]]);
                if (lower < lowestPeak || lower - level < prominence) {
                    byRow[y].push_back({level, index[cell], index[other]});
                }
            }
        };
        for (int x = 0, cell = y * width; x < width; ++x, ++cell) {
            cross(cell, x > 0 ? cell - 1 : cell);
            cross(cell, y > 0 ? cell - width : cell);
        }
    });
    std::vector<Pass> passes;
    for (const std::vector<Pass>& ofRow : byRow) {
        passes.insert(passes.end(), ofRow.begin(), ofRow.end());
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
    for (int hill = 0; hill < std::ssize(higher); ++hill) {
        higher[hill] = topOf(hill);
    }
    for (int& hill : hills.index.values()) {
        hill = higher[hill];
    }
    return hills;
}

} // namespace daub
