#include "engine/objects/separation/separation.h"

#include "engine/base/parallel.h"
#include "engine/objects/growth.h"
#include "engine/objects/separation/hills.h"
#include "engine/objects/separation/likeness.h"
#include "engine/objects/separation/object_size.h"
#include "engine/objects/separation/relief_network.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace daub {
namespace {

/// How deep the usual object is on the network's grid.
constexpr double depthInCells = 4.7;
constexpr float prominence = 0.33F;
constexpr float lowestPeak = 0.15F;
/// A region that stays below this in the relief is no object, unless it is painted or large.
constexpr float lowestObject = 0.45F;
/// In squares of the usual depth: about four usual objects.
constexpr double largestSmear = 12;
/// The smallest piece of a region, in squares of the usual depth.
constexpr double smallestPiece = 0.2;

/// In steps of a sixth of an octave, so that most edits leave it, and with it all other objects, as it is.
double cellFor(double depth, Size image) {
    constexpr double mostAddedCells = 4e6;
    const double finest = std::clamp(std::sqrt(static_cast<double>(image.area()) / mostAddedCells), 0.5, 1.0);
    return std::max(std::exp2(std::round(6 * std::log2(depth / depthInCells)) / 6), finest);
}

/// Carries hills from their grid to the image's pixels.
class HillFinder {
public:
    HillFinder(const Hills& hills, double cell, Size image)
        : mIndex(hills.index.view()), mColumns(between(image.width, mIndex.size.width, cell)),
          mRows(between(image.height, mIndex.size.height, cell)) {
        for (int column = 0; column <= mIndex.size.width; ++column) {
            mFirstToSee.push_back(static_cast<int>(
                std::ranges::lower_bound(mColumns, column, {}, &Between::second) - mColumns.begin()));
        }
    }

    /// The four cells round a pixel vote by their nearness, which smooths the steps of the grid.
    int at(int x, int y) const {
        const Between& column = mColumns[x];
        const Between& row = mRows[y];
        const std::array near{mIndex(column.first, row.first), mIndex(column.second, row.first),
                              mIndex(column.first, row.second), mIndex(column.second, row.second)};
        const int any = std::max({near[0], near[1], near[2], near[3]});
        if (std::ranges::all_of(near, [any](int hill) { return hill == any || hill == 0; })) {
            return any;
        }
        const std::array weights{(1 - column.share) * (1 - row.share), column.share * (1 - row.share),
                                 (1 - column.share) * row.share, column.share * row.share};
        std::pair best{0.0F, any};
        for (const int hill : near) {
            float votes = 0;
            for (std::size_t cell = 0; cell < near.size(); ++cell) {
                votes += near[cell] == hill && hill != 0 ? weights[cell] : 0;
            }
            best = std::max(best, {votes, hill});
        }
        return best.second;
    }

    /// The first pixel after x that may have another hill than `hill`, which x has; at most `end`.
    int endOfStretch(int x, int y, int hill, int end) const {
        const int* upper = mIndex.row(mRows[y].first);
        const int* lower = mIndex.row(mRows[y].second);
        const auto isOnlyHill = [&](int cell) {
            return std::max(upper[cell], lower[cell]) == hill &&
                   (upper[cell] == lower[cell] || std::min(upper[cell], lower[cell]) == 0);
        };
        int cell = mColumns[x].first;
        for (const int last = mColumns[end - 1].second; cell <= last && isOnlyHill(cell);) {
            ++cell;
        }
        return std::clamp(mFirstToSee[cell], x + 1, end);
    }

    /// The only one that the cells under the runs have; 0 if they have none, and nothing if several.
    std::optional<int> onlyOneUnder(const Runs& runs) const {
        int only = 0;
        for (const PixelRun& run : runs) {
            const int* row = mIndex.row(mRows[run.y].nearest());
            for (int x = mColumns[run.begin].nearest(); x <= mColumns[run.end - 1].nearest(); ++x) {
                if (row[x] != 0 && only != 0 && row[x] != only) {
                    return std::nullopt;
                }
                only = std::max(only, row[x]);
            }
        }
        return only;
    }

private:
    struct Between {
        int first;
        int second;
        float share; ///< Of the second.

        int nearest() const { return share < 0.5F ? first : second; }
    };

    static std::vector<Between> between(int pixels, int cells, double cell) {
        std::vector<Between> all;
        for (int pixel = 0; pixel < pixels; ++pixel) {
            const double place = std::clamp((pixel + 0.5) / cell - 0.5, 0.0, cells - 1.0);
            const int first = static_cast<int>(place);
            all.push_back({first, std::min(first + 1, cells - 1), static_cast<float>(place - first)});
        }
        return all;
    }

    Planes<const int> mIndex;
    std::vector<Between> mColumns;
    std::vector<Between> mRows;
    std::vector<int>
        mFirstToSee; ///< For each column of cells, the first pixel for which it or a later one votes.
};

/// What a hill has of the region beside its main part, and any part under `leastArea`, goes to the
/// neighbours.
std::vector<Runs> divided(const Runs& region, const HillFinder& hills, double leastArea) {
    std::map<int, Runs> byHill;
    for (const PixelRun& run : region) {
        for (int x = run.begin, end = 0; x < run.end; x = end) {
            const int hill = hills.at(x, run.y);
            end = hills.endOfStretch(x, run.y, hill, run.end);
            append(byHill[hill], {run.y, x, end});
        }
    }
    std::vector<Runs> pieces;
    std::vector<PixelRun> rest;
    for (const auto& [hill, runs] : byHill) {
        std::vector<Runs> parts = connectedParts(runs);
        if (Runs& main = *std::ranges::max_element(parts, {}, areaOf);
            hill != 0 && areaOf(main) >= leastArea) {
            pieces.push_back(std::exchange(main, {}));
        }
        for (const Runs& part : parts) {
            rest.insert(rest.end(), part.begin(), part.end());
        }
    }
    if (pieces.size() < 2) {
        return {region};
    }
    growInto(inReadingOrder(std::move(rest)), pieces);
    return pieces;
}

} // namespace

Objects separate(Backend& backend, const Image& image, const LabelMap& labels, const Objects& regions,
                 const Runs& painted) {
    const LabelId label = regions.front().label;
    const double depth = usualDepth(labels, regions, painted);
    const double cell = cellFor(depth, image.size());
    const Raster<float> planes = coverAndLikeness(image, labels, label, cell);
    const Hills hills = hillsOf(reliefOf(backend, planes), prominence, lowestPeak);
    const HillFinder finder(hills, cell, image.size());

    std::vector<std::vector<Runs>> pieces(regions.size());
    forEachIndex(static_cast<int>(regions.size()), [&](int index) {
        const Runs& region = regions[index].runs;
        if (const std::optional<int> only = finder.onlyOneUnder(region); !only) {
            pieces[index] = divided(region, finder, smallestPiece * depth * depth);
        } else if (hills.peaks[*only] >= lowestObject || regions.size() == 1 ||
                   areaOf(region) > largestSmear * depth * depth || !intersection(region, painted).empty()) {
            pieces[index].push_back(region);
        }
    });
    Objects objects;
    for (std::vector<Runs>& ofRegion : pieces) {
        for (Runs& piece : ofRegion) {
            objects.push_back({0, label, std::move(piece)});
        }
    }
    return objects;
}

} // namespace daub
