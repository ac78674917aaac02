#include "gui/tools/areas.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace daub::gui {
namespace {

/// The first pixel whose centre is not before `coordinate`, within 0 ... limit.
int firstCentreFrom(double coordinate, int limit) {
    return static_cast<int>(std::clamp<double>(std::ceil(coordinate - 0.5), 0, limit));
}

/// `area` must not be empty.
Rect boundsOf(const Area& area) {
    const auto [top, bottom] = std::ranges::minmax(area, {}, &Run::y);
    const int left = std::ranges::min(area, {}, &Run::begin).begin;
    const int right = std::ranges::max(area, {}, &Run::end).end;
    return {left, top.y, right - left, bottom.y + 1 - top.y};
}

} // namespace

std::size_t pixelCount(const Area& area) {
    return std::accumulate(area.begin(), area.end(), std::size_t{0},
                           [](std::size_t sum, const Run& run) { return sum + (run.end - run.begin); });
}

Area polygonArea(std::span<const Position> corners, Size bounds) {
    struct Crossing {
        int y;
        int x;
        int turn;
    };
    std::vector<Crossing> crossings;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Position from = corners[i];
        const Position to = corners[(i + 1) % corners.size()];
        const bool down = from.y < to.y;
        const Position top = down ? from : to;
        const Position bottom = down ? to : from;
        const int end = firstCentreFrom(bottom.y, bounds.height);
        for (int y = firstCentreFrom(top.y, bounds.height); y < end; ++y) {
            const double x = top.x + (y + 0.5 - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
            crossings.push_back({y, firstCentreFrom(x, bounds.width), down ? 1 : -1});
        }
    }
    std::ranges::sort(crossings, {}, [](const Crossing& at) { return std::pair(at.y, at.x); });

    // Counting turns, not crossings, leaves no hole where a freehand loop overshoots its start.
    Area area;
    int winding = 0;
    int previous = 0;
    for (const Crossing& crossing : crossings) {
        if (winding != 0 && previous < crossing.x) {
            area.push_back({crossing.y, previous, crossing.x});
        }
        winding += crossing.turn;
        previous = crossing.x;
    }
    return area;
}

Area connectedArea(LabelMap map, Point seed, Touching touching) {
    const auto [width, height] = map.size();
    const LabelId value = map(seed.x, seed.y);
    const int reach = touching == Touching::AtSides ? 0 : 1;
    Area area;
    const auto takeRunAt = [&](int x, int y) {
        LabelId* row = map.view().row(y);
        Run run{y, x, x};
        while (run.begin > 0 && row[run.begin - 1] == value) {
            --run.begin;
        }
        while (run.end < map.size().width && row[run.end] == value) {
            ++run.end;
        }
        std::fill(row + run.begin, row + run.end, static_cast<LabelId>(value + 1)); // marks it as taken
        area.push_back(run);
    };

    takeRunAt(seed.x, seed.y);
    for (std::size_t next = 0; next < area.size();) {
        const Run run = area[next++];
        for (const int y : {run.y - 1, run.y + 1}) {
            if (y < 0 || y >= height) {
                continue;
            }
            LabelId* row = map.view().row(y);
            LabelId* end = row + std::min(run.end + reach, width);
            for (LabelId* at = std::find(row + std::max(run.begin - reach, 0), end, value); at != end;
                 at = std::find(at, end, value)) {
                takeRunAt(static_cast<int>(at - row), y);
            }
        }
    }
    return area;
}

Area enclosedArea(const LabelStore& scribbles, Point seed) {
    const Size size = scribbles.size();
    Area area = connectedArea(scribbles.toMap(), seed, Touching::AtSides);
    const Rect box = boundsOf(area);
    const bool reachesEdge =
        box.x == 0 || box.y == 0 || box.right() == size.width || box.bottom() == size.height;
    if (reachesEdge && pixelCount(area) > size.area() / 4) {
        area.clear();
    }
    return area;
}

LabelStore withArea(LabelStore scribbles, const Area& area, LabelId label, OldStrokes old) {
    if (area.empty()) {
        return scribbles;
    }
    const Rect box = boundsOf(area);
    LabelMap patch(box.size());
    scribbles.read(box, patch.view());
    for (const Run& run : area) {
        const std::span pixels(&patch(run.begin - box.x, run.y - box.y), run.end - run.begin);
        if (old == OldStrokes::Keep) {
            std::ranges::replace(pixels, unpainted, label);
        } else {
            std::ranges::fill(pixels, label);
        }
    }
    scribbles.write(box, patch.view());
    return scribbles;
}

} // namespace daub::gui
