#include "engine/data/runs.h"

#include "engine/data/sweep.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>

namespace daub {
namespace {

bool beginsBefore(const PixelRun& first, const PixelRun& second) {
    return first.y != second.y ? first.y < second.y : first.begin < second.begin;
}

Runs joinedUp(std::span<const PixelRun> sorted) {
    Runs runs;
    runs.reserve(sorted.size());
    for (const PixelRun& run : sorted) {
        append(runs, run);
    }
    return runs;
}

/// The first run that does not end at or before a pixel.
Runs::const_iterator firstReaching(const Runs& runs, Point pixel) {
    return std::partition_point(runs.begin(), runs.end(), [&](const PixelRun& run) {
        return run.y != pixel.y ? run.y < pixel.y : run.end <= pixel.x;
    });
}

template <typename Visit>
void forEachOverlap(const PixelRun& run, const Runs& others, Visit visit) {
    for (auto other = firstReaching(others, {run.begin, run.y});
         other != others.end() && other->y == run.y && other->begin < run.end; ++other) {
        visit(PixelRun{run.y, greater(run.begin, other->begin), lesser(run.end, other->end)});
    }
}

} // namespace

Runs inReadingOrder(std::vector<PixelRun> runs) {
    std::sort(runs.begin(), runs.end(), beginsBefore);
    return joinedUp(runs);
}

Runs runsOf(Rect area) {
    Runs runs;
    for (int y = area.y; y < area.bottom(); ++y) {
        append(runs, {y, area.x, area.right()});
    }
    return runs;
}

int areaOf(const Runs& runs) {
    return std::accumulate(runs.begin(), runs.end(), 0,
                           [](int sum, const PixelRun& run) { return sum + run.end - run.begin; });
}

Rect boxOf(const Runs& runs) {
    if (runs.empty()) {
        return {};
    }
    int left = runs.front().begin;
    int right = left;
    for (const PixelRun& run : runs) {
        left = lesser(left, run.begin);
        right = greater(right, run.end);
    }
    return {left, runs.front().y, right - left, runs.back().y + 1 - runs.front().y};
}

bool contains(const Runs& runs, Point pixel) {
    const auto run = firstReaching(runs, pixel);
    return run != runs.end() && run->y == pixel.y && run->begin <= pixel.x;
}

Runs united(const Runs& first, const Runs& second) {
    std::vector<PixelRun> all;
    std::merge(first.begin(), first.end(), second.begin(), second.end(), std::back_inserter(all),
               beginsBefore);
    return joinedUp(all);
}

Runs intersection(const Runs& first, const Runs& second) {
    Runs shared;
    if (first.empty() || second.empty() || first.back().y < second.front().y ||
        second.back().y < first.front().y) {
        return shared;
    }
    const bool firstIsShorter = first.size() < second.size();
    for (const PixelRun& run : firstIsShorter ? first : second) {
        forEachOverlap(run, firstIsShorter ? second : first, [&](PixelRun part) { shared.push_back(part); });
    }
    return shared;
}

Runs without(const Runs& runs, const Runs& removed) {
    Runs left;
    for (const PixelRun& run : runs) {
        int from = run.begin;
        forEachOverlap(run, removed, [&](PixelRun gap) {
            append(left, {run.y, from, gap.begin});
            from = gap.end;
        });
        append(left, {run.y, from, run.end});
    }
    return left;
}

Runs dilated(const Runs& runs) {
    std::vector<PixelRun> wider;
    for (const PixelRun& run : runs) {
        for (int y = run.y - 1; y <= run.y + 1; ++y) {
            wider.push_back({y, run.begin - 1, run.end + 1});
        }
    }
    return inReadingOrder(std::move(wider));
}

std::vector<Runs> connectedParts(const Runs& runs) {
    RunForest forest(Touching::AtSidesOrCorners);
    for (const PixelRun& run : runs) {
        forest.add(run, 1);
    }
    std::vector<Runs> parts;
    forest.forEachRun([&](PixelRun run, LabelId /*label*/, std::size_t part) {
        parts.resize(std::max(parts.size(), part + 1));
        parts[part].push_back(run);
    });
    return parts;
}

Runs sweptBy(Position from, Position to, double diameter, Size image) {
    const Sweep sweep(from, to, diameter);
    return runsWhere(sweep.bounds(image), [&](int x, int y) { return sweep.covers({x + 0.5, y + 0.5}); });
}

Runs lineThrough(std::span<const Position> path, Size image) {
    std::vector<PixelRun> pixels;
    const auto add = [&](Point pixel) {
        if (image.contains(pixel)) {
            pixels.push_back({pixel.y, pixel.x, pixel.x + 1});
        }
    };
    for (std::size_t index = 1; index < path.size(); ++index) {
        const Position from = path[index - 1];
        const Position to = path[index];
        const int steps = 1 + static_cast<int>(std::hypot(to.x - from.x, to.y - from.y));
        Point last = pixelAt(from);
        for (int step = 0; step <= steps; ++step) {
            const double share = static_cast<double>(step) / steps;
            const Point next = pixelAt({std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)});
            add({next.x, last.y});
            add(next);
            last = next;
        }
    }
    return inReadingOrder(std::move(pixels));
}

} // namespace daub
