#include "engine/objects/separation/object_size.h"

#include "engine/compute/host_distance.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace daub {
namespace {

/// Of every `step`th pixel of the label, in steps.
Raster<float> depthsIn(const LabelMap& labels, LabelId label, int step) {
    LabelMap outside(labels.size().coarsened(step));
    for (int y = 0; y < outside.size().height; ++y) {
        const LabelId* source = labels.view().row(y * step);
        LabelId* target = outside.view().row(y);
        for (int x = 0; x < outside.size().width; ++x) {
            target[x] = source[x * step] == label ? 0 : 1;
        }
    }
    Raster<float> depths(outside.size());
    distancesOnHost(outside.view(), 1, depths.view());
    return depths;
}

bool isPeak(ConstFloatPlanes depths, int x, int y) {
    const Rect around = Rect{x, y, 1, 1}.withMargin(2).clippedTo(depths.size);
    for (int row = around.y; row < around.bottom(); ++row) {
        if (*std::max_element(&depths(around.x, row), &depths(around.right(), row)) > depths(x, y)) {
            return false;
        }
    }
    return true;
}

float medianUnder(const Runs& painted, const Raster<float>& depths, int step) {
    std::vector<float> found;
    for (const PixelRun& run : painted) {
        found.push_back(depths((run.begin + run.end) / 2 / step, run.y / step));
    }
    std::nth_element(found.begin(), found.begin() + std::ssize(found) / 2, found.end());
    return found.empty() ? 0 : found[found.size() / 2];
}

/// The median of the peaks, each weighed by its depth, so that specks count for little.
float middlePeak(ConstFloatPlanes depths, float least) {
    std::vector<float> peaks;
    for (int y = 0; y < depths.size.height; ++y) {
        const float* row = depths.row(y);
        for (int x = 0; x < depths.size.width; ++x) {
            if (row[x] > least && row[x] >= row[greater(x - 1, 0)] &&
                row[x] >= row[lesser(x + 1, depths.size.width - 1)] && isPeak(depths, x, y)) {
                peaks.push_back(row[x]);
            }
        }
    }
    std::ranges::sort(peaks);
    double below = std::accumulate(peaks.begin(), peaks.end(), 0.0) / 2;
    const auto middle = std::ranges::find_if(peaks, [&](float peak) { return (below -= peak) <= 0; });
    return middle == peaks.end() ? 1 : *middle;
}

} // namespace

double usualDepth(const LabelMap& labels, const Objects& regions, const Runs& painted) {
    constexpr int stepsInAChord = 6;
    constexpr float fewestSteps = 2.5F;
    double area = 0;
    double chords = 0;
    for (const Object& region : regions) {
        area += areaOf(region.runs);
        chords += static_cast<double>(region.runs.size());
    }
    for (int step = std::max(static_cast<int>(area / chords / stepsInAChord), 1);; step /= 2) {
        const Raster<float> depths = depthsIn(labels, regions.front().label, step);
        const float steps = middlePeak(depths.view(), medianUnder(painted, depths, step) / 2);
        if (step == 1 || steps >= fewestSteps) {
            return std::min<double>(steps * step, std::max(labels.size().width, labels.size().height));
        }
    }
}

} // namespace daub
