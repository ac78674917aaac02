// The Euclidean distance transform: down and up the columns, then along the rows.
#include "engine/compute/host_distance.h"

#include "engine/base/parallel.h"
#include "engine/compute/formulas/distance.h"
#include "engine/data/raster.h"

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
            distancesAlongLine(size.width, {vertical.view().row(y), 1}, {sites.data(), 1},
                               {target.row(y), 1});
        }
    });
}

} // namespace daub
