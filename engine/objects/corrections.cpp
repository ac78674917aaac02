#include "engine/objects/corrections.h"

#include "engine/objects/local_solve.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace daub {
namespace {

constexpr LabelId asBefore = 1;
constexpr LabelId asStroke = 2;

/// The pixels that are open to a stroke, which are none if it agrees with what lies under it.
Runs reachOf(const Object& stroke, const LabelMap& before) {
    constexpr double leastReach = 8;
    LabelSet covered;
    Runs contrary;
    forEachPixel(stroke.runs, [&](int x, int y) {
        if (before(x, y) != stroke.label) {
            covered.set(before(x, y));
            append(contrary, {y, x, x + 1});
        }
    });
    const Rect box = boxOf(contrary);
    const double reach = std::max(std::hypot(box.width, box.height), leastReach);
    return runsWhere(box.withMargin(static_cast<int>(reach)).clippedTo(before.size()), [&](int x, int y) {
        const double across = std::max({box.x - x, x - box.right(), 0});
        const double down = std::max({box.y - y, y - box.bottom(), 0});
        return before(x, y) != unpainted && covered[before(x, y)] &&
               across * across + down * down < reach * reach;
    });
}

} // namespace

LabelStore Corrector::corrected(const std::shared_ptr<const Image>& image, const LabelStore& imported,
                                const LabelStore& strokes) {
    constexpr int margin = 12;
    const LabelMap painted = strokes.toMap();
    const LabelMap before = imported.toMap();
    const Objects all = regionsOf(painted, labelsBut(unpainted));
    const std::vector<Spread> known =
        std::exchange(mImage, image).lock() == image ? std::move(mSpreads) : std::vector<Spread>();
    mSpreads.clear();
    LabelMap after = before;
    for (const Object& stroke : all) {
        const Runs open = reachOf(stroke, before);
        if (open.empty()) {
            continue;
        }
        const Rect box = boxOf(open).withMargin(margin).clippedTo(before.size());
        Spread spread{{box.x, box.y}, LabelMap(box.size()), {}};
        forEachPixel(box, [&](int x, int y) {
            const LabelId label = painted(x, y) != unpainted ? painted(x, y) : before(x, y);
            const bool isOpen = painted(x, y) == unpainted && contains(open, {x, y});
            spread.bound(x - box.x, y - box.y) = isOpen                  ? unpainted
                                                 : label == stroke.label ? asStroke
                                                                         : asBefore;
        });
        const auto same = std::ranges::find_if(known, [&](const Spread& other) {
            return other.corner == spread.corner && other.bound == spread.bound;
        });
        spread.won = same != known.end() ? same->won : solve(*image, spread, stroke.runs);
        fill(after, spread.won, stroke.label);
        mSpreads.push_back(std::move(spread));
    }
    for (const Object& stroke : all) {
        fill(after, stroke.runs, stroke.label);
    }
    LabelStore result = imported;
    result.write({0, 0, after.size().width, after.size().height}, after.view());
    return result;
}

Runs Corrector::solve(const Image& image, const Spread& problem, const Runs& stroke) const {
    const Rect box{problem.corner.x, problem.corner.y, problem.bound.size().width,
                   problem.bound.size().height};
    LabelMap bound = problem.bound;
    if (std::ranges::count(bound.values(), asBefore) == 0) {
        // The stroke reaches all of the image, whose frame then speaks for the rest.
        forEachPixel(
            without(runsOf({0, 0, box.width, box.height}), runsOf({1, 1, box.width - 2, box.height - 2})),
            [&](int x, int y) { bound(x, y) = bound(x, y) == unpainted ? asBefore : bound(x, y); });
    }
    const LabelMap labels = solveLocally(mBackends, image, box, bound);
    const Runs gained = runsWhere(box, [&](int x, int y) {
        return labels(x - box.x, y - box.y) == asStroke && bound(x - box.x, y - box.y) == unpainted;
    });
    const Runs beside = dilated(stroke);
    Runs won;
    for (const Runs& part : connectedParts(gained)) {
        won = intersection(part, beside).empty() ? won : united(won, part);
    }
    return won;
}

void restoreVoid(LabelMap& labels, const LabelStore& imported, const LabelStore& strokes) {
    const LabelMap before = imported.toMap();
    const LabelMap painted = strokes.toMap();
    for (std::size_t pixel = 0; pixel < labels.values().size(); ++pixel) {
        if (before.values()[pixel] == unpainted && painted.values()[pixel] == unpainted) {
            labels.values()[pixel] = unpainted;
        }
    }
}

} // namespace daub
