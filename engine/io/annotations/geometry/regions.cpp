#include "engine/io/annotations/geometry/regions.h"

#include <algorithm>

namespace daub::io::exports {
namespace {

RunForest forestOf(const LabelMap& labels, LabelId background) {
    RunForest forest(Touching::AtSidesOrCorners);
    const auto [width, height] = labels.size();
    for (int y = 0; y < height; ++y) {
        const LabelId* row = labels.view().row(y);
        for (int begin = 0, end = 0; begin < width; begin = end) {
            const LabelId label = row[begin];
            end = static_cast<int>(
                std::find_if(row + begin, row + width, [=](LabelId id) { return id != label; }) - row);
            if (label != unpainted && label != background) {
                forest.add({y, begin, end}, label);
            }
        }
    }
    return forest;
}

void extendRegion(Region& region, const PixelRun& run) {
    const int left = std::min(region.box.x, run.begin);
    const int right = std::max(region.box.right(), run.end);
    region.box = {left, region.box.y, right - left, run.y + 1 - region.box.y};
    region.area += run.end - run.begin;
    region.runs.push_back(run);
}

} // namespace

std::vector<Region> findRegions(const LabelMap& labels, LabelId background, int minArea) {
    std::vector<Region> regions;
    forestOf(labels, background).forEachRun([&](PixelRun run, LabelId label, std::size_t region) {
        if (region == regions.size()) {
            regions.push_back({label, 0, {run.begin, run.y, 0, 0}, {}});
        }
        extendRegion(regions[region], run);
    });
    std::erase_if(regions, [&](const Region& region) { return region.area < minArea; });
    return regions;
}

} // namespace daub::io::exports
