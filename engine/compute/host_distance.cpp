// The Euclidean distance transform: down and up the columns, then along the rows.
#include "engine/compute/host_distance.h"

#include "engine/base/parallel.h"
#include "engine/compute/formulas/distance.h"
#include "engine/data/raster.h"

#include <cmath>
#include <vector>

namespace daub {
namespace {

void columnDistances(ConstLabelPlane strokes, LabelId label, Planes<int> target) {
    const auto [width, height] = strokes.size;
    for (int y = 0; y < height; ++y) {
        const LabelId* painted = strokes.row(y);
        const int* above = target.row(greater(y - 1, 0));
        int* row = target.row(y);
        for (int x = 0; x < width; ++x) {
            const int further = above[x] + 1;
            row[x] = isStrokeOf(painted[x], label) ? 0 : y > 0 ? further : noStroke;
        }
    }
    for (int y = height - 2; y >= 0; --y) {
        const int* below = target.row(y + 1);
        int* row = target.row(y);
        for (int x = 0; x < width; ++x) {
            row[x] = lesser(row[x], below[x] + 1);
        }
    }
}

/// Given each position's distance to a stroke across the line, writes its distance in the plane:
/// the lower envelope of one parabola per position (Felzenszwalb and Huttenlocher, 2012). `sites` is working
/// space; `across` is overwritten.
void distancesAlongLine(int length, int* across, int* sites, float* distances) {
    struct Parabola {
        long long site;
        long long offset;

        long long at(long long i) const { return (i - site) * (i - site) + offset * offset; }
    };
    const auto stored = [&](int k) { return Parabola{sites[k], across[k]}; };

    int count = 0;
    Parabola top{};
    Parabola below{};
    for (int i = 0; i < length; ++i) {
        const Parabola next{i, across[i]};
        if (next.offset >= noStroke) {
            continue;
        }
        // The crossings are compared cross-multiplied, which is exact and needs no division.
        while (count >= 2 && (next.at(0) - top.at(0)) * (top.site - below.site) <=
                                 (top.at(0) - below.at(0)) * (next.site - top.site)) {
            top = below;
            if (--count >= 2) {
                below = stored(count - 2);
            }
        }
        below = top;
        top = next;
        sites[count] = i;
        across[count++] = static_cast<int>(next.offset);
    }

    int nextIndex = 1;
    Parabola nearest = count > 0 ? stored(0) : Parabola{0, noStroke};
    Parabola following = count > 1 ? stored(1) : nearest;
    for (int i = 0; i < length; ++i) {
        while (nextIndex < count && following.at(i) <= nearest.at(i)) {
            nearest = following;
            if (++nextIndex < count) {
                following = stored(nextIndex);
            }
        }
        distances[i] = sqrtf(static_cast<float>(nearest.at(i)));
    }
}

} // namespace

void distancesOnHost(ConstLabelPlane strokes, LabelId label, FloatPlanes target) {
    constexpr int stripWidth = 128;
    const Size size = strokes.size;
    Raster<int> vertical(size);
    forEachIndex(ceilDiv(size.width, stripWidth), [&](int index) {
        const Rect strip = Rect{index * stripWidth, 0, stripWidth, size.height}.clippedTo(size);
        columnDistances(strokes.crop(strip), label, vertical.view().crop(strip));
    });
    forEachRange(size.height, [&](int begin, int end) {
        std::vector<int> sites(size.width);
        for (int y = begin; y < end; ++y) {
            distancesAlongLine(size.width, vertical.view().row(y), sites.data(), target.row(y));
        }
    });
}

} // namespace daub
