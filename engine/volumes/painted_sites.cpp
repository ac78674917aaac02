#include "engine/volumes/painted_sites.h"

#include "engine/base/scramble.h"
#include "engine/data/runs.h"
#include "engine/volumes/site_lottery.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace daub {
namespace {

/// Ascending, and without overlaps.
std::vector<Cuboid> paintedAtLevel(const LabelStore& strokes, int level) {
    constexpr int side = 128;
    std::set<std::array<int, 3>> squares;
    for (const Cuboid& part : strokes.paintedParts()) {
        for (int x = (part.begin.x >> level) / side; x <= ((part.end.x - 1) >> level) / side; ++x) {
            squares.insert({part.begin.z, (part.begin.y >> level) / side, x});
        }
    }
    std::vector<Cuboid> parts;
    parts.reserve(squares.size());
    for (const auto& [z, y, x] : squares) {
        parts.push_back(Cuboid::of(
            Rect{x * side, y * side, side, side}.clippedTo(strokes.size().coarsened(1 << level)), z));
    }
    return parts;
}

/// The index's term of the Halton sequence, which fills [0, 1) evenly.
double halton(int index, int base) {
    double term = 0;
    double weight = 1;
    for (int rest = index + 1; rest > 0; rest /= base) {
        term += (weight /= base) * (rest % base);
    }
    return term;
}

} // namespace

int workingLevel(const Volume& volume, const LabelStore& strokes) {
    const int coarsest = volume.levelWithin(largestWholeSlice);
    if (coarsest == 0) {
        return 0;
    }
    LabelAreas areas{};
    LabelAreas outlines{};
    for (const Cuboid& part : strokes.paintedParts()) {
        const Rect area =
            Rect{part.begin.x - 1, part.begin.y - 1, part.extent().x + 1, part.extent().y + 1}.clippedTo(
                strokes.size());
        LabelMap ids(area.size());
        strokes.read(area, ids.view(), part.begin.z);
        for (int y = 1; y < area.height; ++y) {
            const LabelId* row = ids.view().row(y);
            const LabelId* above = ids.view().row(y - 1);
            for (int x = 1, end = 1; x < area.width; x = end) {
                for (end = x; end < area.width && row[end] == row[x];) {
                    ++end;
                }
                areas[row[x]] += end - x;
                outlines[row[x]] +=
                    (row[x - 1] != row[x] ? 1 : 0) + (end - x) - std::count(above + x, above + end, row[x]);
            }
        }
    }
    // Half an outline was counted, so this ratio is about a stroke's width.
    constexpr double leastWidth = 6;
    double thinnest = leastWidth * (1 << coarsest);
    for (const LabelId id : strokes.labels()) {
        thinnest = std::min(thinnest, static_cast<double>(areas[id]) /
                                          static_cast<double>(std::max<std::uint64_t>(outlines[id], 1)));
    }
    return static_cast<int>(std::log2(std::max(thinnest / leastWidth, 1.0)));
}

std::vector<Site> paintedSites(const Volume& volume, const LabelStore& strokes, int level, std::size_t most) {
    constexpr int cell = 32;
    const int depth = volume.layout().extent.z;
    std::vector<SiteLottery> lotteries(labelIdCount, SiteLottery(most));
    for (const Cuboid& part : paintedAtLevel(strokes, level)) {
        const Rect area = part.area();
        LabelMap ids(area.size());
        strokes.readCoarse(area, level, ids.view(), part.begin.z);
        const Size cells = area.size().coarsened(cell);
        forEachPixel(Rect{0, 0, cells.width, cells.height}, [&](int column, int row) {
            const Rect square = Rect{column * cell, row * cell, cell, cell}.clippedTo(area.size());
            std::array<int, labelIdCount> counts{};
            const Runs painted = runsWhere(square, [&](int x, int y) { return ids(x, y) != unpainted; });
            forEachPixel(painted, [&](int x, int y) { ++counts[ids(x, y)]; });
            forEachPixel(painted, [&](int x, int y) {
                const Point pixel{area.x + x, area.y + y};
                const auto lot = static_cast<double>(scramble(scramble(pixel) + part.begin.z));
                lotteries[ids(x, y)].enter(
                    lot * counts[ids(x, y)],
                    {{pixel.x, pixel.y, part.begin.z % depth}, part.begin.z / depth, ids(x, y)});
            });
        });
    }
    std::vector<Site> sites;
    for (SiteLottery& lottery : lotteries) {
        lottery.addWinnersTo(sites);
    }
    return sites;
}

std::vector<Site> surveySites(const Volume& volume, int level) {
    constexpr int patches = 32;
    constexpr int gap = 6;
    const Extent extent = volume.whole(level).cuboid.end;
    std::vector<Site> sites;
    for (int patch = 0; patch < patches; ++patch) {
        const auto start = [patch](int base, int length) {
            return static_cast<int>(halton(patch, base) * std::max(length, 0));
        };
        const Point corner{start(2, extent.x - sitesAcross * gap), start(3, extent.y - sitesAcross * gap)};
        const int slice = start(5, volume.layout().slices());
        forEachPixel(Rect{0, 0, sitesAcross, sitesAcross}, [&](int i, int j) {
            sites.push_back(
                {{(corner.x + i * gap) % extent.x, (corner.y + j * gap) % extent.y, slice % extent.z},
                 slice / extent.z});
        });
    }
    return sites;
}

} // namespace daub
