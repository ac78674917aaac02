// Lists the pixels that a line passes through. They are few, so only they travel to the host.
#pragma once

#include "engine/compute/formulas/ridge.h"
#include "engine/compute/formulas/separable.h"

namespace daub {

struct Candidate {
    static constexpr float noEdge = -1;

    Point pixel;
    float normalX = 0;
    float normalY = 0;
    float offset = 0; ///< From the pixel's centre to the line, along the normal.
    float strength = 0;
    float edges[2] = {noEdge, noEdge}; ///< The distances against the normal and along it.

    DAUB_HOST_DEVICE double x() const { return pixel.x + static_cast<double>(offset) * normalX; }
    DAUB_HOST_DEVICE double y() const { return pixel.y + static_cast<double>(offset) * normalY; }
};

/// Searches the maps of derivatives a run of pixels at a time.
struct CandidateSearch {
    static constexpr int runLength = 32;
    /// Half a pixel, with some slack against gaps.
    static constexpr float mostOffset = 0.6F;

    ConstFloatPlanes maps;
    float leastStrength;

    DAUB_HOST_DEVICE Candidate examine(int x, int y) const {
        const float xx = maps(x, y, RidgeXx);
        const float xy = maps(x, y, RidgeXy);
        const float yy = maps(x, y, RidgeYy);
        const float curvature = mainCurvature(xx, xy, yy);
        // Either row of the singular matrix gives the eigenvector; the longer one is the more exact.
        const bool firstRow = fabsf(curvature - xx) > fabsf(curvature - yy);
        const float alongX = firstRow ? xy : curvature - yy;
        const float alongY = firstRow ? curvature - xx : xy;
        const float length = sqrtf(alongX * alongX + alongY * alongY);
        const float normalX = length > 0 ? alongX / length : 1;
        const float normalY = length > 0 ? alongY / length : 0;
        const float slope = maps(x, y, RidgeX) * normalX + maps(x, y, RidgeY) * normalY;
        return {{x, y}, normalX, normalY, -slope / curvature, maps(x, y, RidgeStrength)};
    }

    template <typename Take>
    DAUB_HOST_DEVICE void forEachInRun(int run, int y, Take take) const {
        for (int x = run * runLength; x < lesser((run + 1) * runLength, maps.size.width); ++x) {
            if (const float strength = maps(x, y, RidgeStrength); strength > 0 && strength >= leastStrength) {
                const Candidate found = examine(x, y);
                if (fabsf(found.offset) * greater(fabsf(found.normalX), fabsf(found.normalY)) <= mostOffset) {
                    take(found);
                }
            }
        }
    }
};

struct CountCandidatesJob {
    CandidateSearch search;
    Planes<int> counts;

    DAUB_HOST_DEVICE void operator()(int run, int y, int /*plane*/) const {
        int count = 0;
        search.forEachInRun(run, y, [&](const Candidate& /*found*/) { ++count; });
        counts(run, y) = count;
    }
};

/// `ends` holds the running totals of the counts.
struct ListCandidatesJob {
    CandidateSearch search;
    Planes<const int> counts;
    Planes<const int> ends;
    Candidate* list;

    DAUB_HOST_DEVICE void operator()(int run, int y, int /*plane*/) const {
        const int end = ends(run, y);
        int next = end - counts(run, y);
        if (next == end) {
            return;
        }
        // Compiled twice, the search might round a borderline pixel differently; the counts decide.
        search.forEachInRun(run, y, [&](const Candidate& found) {
            if (next < end) {
                list[next++] = found;
            }
        });
        while (next < end) {
            list[next++] = {{run * CandidateSearch::runLength, y}};
        }
    }
};

/// Finds the first peak of the gradient on one side of a candidate: x is its place in the list, and the plane
/// the side.
struct FindEdgesJob {
    ConstFloatPlanes maps;
    int reach;
    Candidate* list;

    DAUB_HOST_DEVICE float gradientAt(double x, double y) const {
        const auto left = static_cast<int>(floor(x));
        const auto top = static_cast<int>(floor(y));
        const auto corner = [&](int i, int j) {
            const Point pixel{mirrored(left + i, maps.size.width), mirrored(top + j, maps.size.height)};
            const float rx = maps(pixel.x, pixel.y, RidgeX);
            const float ry = maps(pixel.x, pixel.y, RidgeY);
            return sqrtf(rx * rx + ry * ry);
        };
        const auto mix = [](float a, float b, double share) {
            return a + static_cast<float>(share) * (b - a);
        };
        return mix(mix(corner(0, 0), corner(1, 0), x - left), mix(corner(0, 1), corner(1, 1), x - left),
                   y - top);
    }

    DAUB_HOST_DEVICE void operator()(int index, int /*y*/, int side) const {
        Candidate& candidate = list[index];
        const auto at = [&](int step) {
            const double distance = side == 0 ? -step : step;
            return gradientAt(candidate.x() + distance * candidate.normalX,
                              candidate.y() + distance * candidate.normalY);
        };
        float before = at(0);
        float here = at(1);
        for (int step = 1; step <= reach; ++step) {
            const float after = at(step + 1);
            if (here > before && here >= after) {
                candidate.edges[side] =
                    static_cast<float>(step) + (before - after) / (2 * ((before - here) + (after - here)));
                return;
            }
            before = here;
            here = after;
        }
    }
};

} // namespace daub
