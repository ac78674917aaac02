#include "engine/cues/paint_lottery.h"

#include "engine/base/parallel.h"
#include "engine/base/scramble.h"

#include <algorithm>
#include <limits>

namespace daub {
namespace {

using Lot = std::pair<std::uint64_t, Point>;

/// Leaves the highest of them last.
void keepLowest(std::vector<Lot>& lots) {
    const std::size_t kept = std::min(lots.size(), PaintLottery::mostEach);
    std::ranges::nth_element(lots, lots.begin() + static_cast<std::ptrdiff_t>(kept) - 1, {}, &Lot::first);
    lots.resize(kept);
}

} // namespace

PaintLottery::Lots PaintLottery::lowestIn(const LabelStore& strokes, Rect area) {
    LabelMap ids(ForOverwrite(), area.size());
    strokes.read(area, ids.view());
    Lots lowest;
    std::array<std::uint64_t, labelIdCount> bars;
    bars.fill(std::numeric_limits<std::uint64_t>::max());
    for (int y = 0; y < area.height; ++y) {
        const LabelId* row = ids.view().row(y);
        for (int x = 0; x < area.width; ++x) {
            const Point pixel{area.x + x, area.y + y};
            if (row[x] != unpainted && scramble(pixel) <= bars[row[x]]) {
                std::vector<Lot>& lots = lowest[row[x]];
                lots.emplace_back(scramble(pixel), pixel);
                if (lots.size() == 2 * mostEach) {
                    keepLowest(lots);
                    bars[row[x]] = lots.back().first;
                }
            }
        }
    }
    for (auto& [id, lots] : lowest) {
        keepLowest(lots);
    }
    return lowest;
}

std::map<LabelId, std::vector<Point>> PaintLottery::draw(const LabelStore& strokes) {
    const std::vector<Cuboid> changes = strokes.allChangesSince(mStrokes);
    std::vector<Part> parts;
    std::vector<std::size_t> outdated;
    auto known = mParts.begin();
    for (const Cuboid& painted : strokes.paintedParts()) {
        const Rect area = painted.area();
        // Both lists are in reading order.
        known = std::find_if(known, mParts.end(), [area](const Part& part) {
            return std::pair(part.area.y, part.area.x) >= std::pair(area.y, area.x);
        });
        if (known != mParts.end() && Cuboid::of(known->area, 0) == painted &&
            std::ranges::all_of(changes,
                                [&](const Cuboid& change) { return change.clippedTo(painted).empty(); })) {
            parts.push_back(*known);
        } else {
            outdated.push_back(parts.size());
            parts.push_back({area, {}});
        }
    }
    forEachIndex(static_cast<int>(outdated.size()), [&](int index) {
        Part& part = parts[outdated[index]];
        part.lowest = lowestIn(strokes, part.area);
    });
    mParts = std::move(parts);
    mStrokes = strokes;

    Lots all;
    for (const Part& part : mParts) {
        for (const auto& [id, lots] : part.lowest) {
            all[id].insert(all[id].end(), lots.begin(), lots.end());
        }
    }
    std::map<LabelId, std::vector<Point>> drawn;
    for (auto& [id, lots] : all) {
        keepLowest(lots);
        std::ranges::sort(lots, {}, &Lot::first);
        std::ranges::transform(lots, std::back_inserter(drawn[id]), &Lot::second);
    }
    return drawn;
}

} // namespace daub
