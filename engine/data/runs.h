// Sets of pixels, which take memory and time by their outlines and not by their areas.
#pragma once

#include "engine/data/raster.h"
#include "engine/data/run_forest.h"

#include <span>
#include <vector>

namespace daub {

/// In reading order. No two overlap or touch within a row.
using Runs = std::vector<PixelRun>;

/// Adds one that comes after all the others, and may continue the last.
inline void append(Runs& runs, PixelRun run) {
    if (!runs.empty() && runs.back().y == run.y && runs.back().end >= run.begin) {
        runs.back().end = greater(runs.back().end, run.end);
    } else if (run.begin < run.end) {
        runs.push_back(run);
    }
}

/// From runs in any order, which may overlap.
Runs inReadingOrder(std::vector<PixelRun> runs);

Runs runsOf(Rect area);

template <typename Visit>
void forEachPixel(const Runs& runs, Visit visit) {
    for (const PixelRun& run : runs) {
        for (int x = run.begin; x < run.end; ++x) {
            visit(x, run.y);
        }
    }
}

template <typename Visit>
void forEachPixel(Rect area, Visit visit) {
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) {
            visit(x, y);
        }
    }
}

/// The pixels of an area for which `holds(x, y)`.
template <typename Test>
Runs runsWhere(Rect area, Test holds) {
    Runs runs;
    forEachPixel(area, [&](int x, int y) {
        if (holds(x, y)) {
            append(runs, {y, x, x + 1});
        }
    });
    return runs;
}

/// `corner` is where the map's first pixel lies.
template <typename T>
void fill(Raster<T>& map, const Runs& runs, std::type_identity_t<T> value, Point corner = {}) {
    for (const PixelRun& run : runs) {
        std::fill_n(&map(run.begin - corner.x, run.y - corner.y), run.end - run.begin, value);
    }
}

int areaOf(const Runs& runs);
Rect boxOf(const Runs& runs);
bool contains(const Runs& runs, Point pixel);

Runs united(const Runs& first, const Runs& second);
Runs intersection(const Runs& first, const Runs& second);
Runs without(const Runs& runs, const Runs& removed);
/// With every pixel that touches them, even beyond the image.
Runs dilated(const Runs& runs);

/// Those that touch at sides or corners, in the order of their first pixels.
std::vector<Runs> connectedParts(const Runs& runs);

/// What a round brush covers on a straight move, as `LabelStore::paint` has it.
Runs sweptBy(Position from, Position to, double diameter, Size image);
/// The pixels along a path, each beside the one before it, so that nothing can pass it at a corner.
Runs lineThrough(std::span<const Position> path, Size image);

} // namespace daub
