#pragma once

#include "engine/data/raster.h"
#include "engine/data/run_forest.h"

namespace daub::io::exports {

/// Pixels of one label that touch at their sides or corners.
struct Region {
    LabelId label = unpainted;
    int area = 0;
    Rect box;
    std::vector<PixelRun> runs; ///< In reading order.
};

/// In the reading order of their first pixels, without the background, unpainted pixels and smaller ones.
std::vector<Region> findRegions(const LabelMap& labels, LabelId background, int minArea);

/// Beyond the border is no label. A region's neighbour with its label is part of it.
inline bool hasLabel(const LabelMap& labels, Point pixel, LabelId label) {
    return labels.size().contains(pixel) && labels(pixel.x, pixel.y) == label;
}

template <typename Visit>
void forEachPixel(const Region& region, Visit visit) {
    for (const PixelRun& run : region.runs) {
        for (int x = run.begin; x < run.end; ++x) {
            visit(x, run.y);
        }
    }
}

} // namespace daub::io::exports
