// Generated volumes whose labels are known.
#pragma once

#include "engine/data/label_store.h"
#include "engine/data/volume.h"

#include <functional>
#include <random>

namespace daub::test {

/// Each label has a grey of its own, under noise of that deviation.
inline std::shared_ptr<const Volume> phantomOf(const ImageLayout& layout,
                                               const std::function<int(Voxel, int)>& labelAt, float noise) {
    std::mt19937 random(5);
    std::normal_distribution<float> grain;
    const Extent extent = layout.extent;
    Raster<float> samples({extent.x, extent.y * layout.slices()});
    forEachVoxel({{}, {extent.x, extent.y, layout.slices()}}, [&](Voxel at) {
        const auto label = static_cast<float>(labelAt({at.x, at.y, at.z % extent.z}, at.z / extent.z));
        samples(at.x, at.z * extent.y + at.y) = 0.2F * label + noise * grain(random);
    });
    return std::make_shared<const Volume>(layout, std::move(samples));
}

inline double distanceBetween(Voxel a, Voxel b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

/// Balls of labels 2 and 3 in turn, on a lattice in label 1.
inline int latticeLabel(Voxel at, int /*frame*/ = 0) {
    constexpr int pitch = 24;
    const bool isInBall = distanceBetween({at.x % pitch, at.y % pitch, at.z % pitch}, {12, 12, 12}) < 8.5;
    return isInBall ? 2 + (at.x / pitch + at.y / pitch + at.z / pitch) % 2 : 1;
}

/// The true labels along some rows of a slice.
inline LabelStore latticeStrokes(Extent extent, int z) {
    LabelStore strokes(sliceOf(extent), extent.z);
    for (const int y : {11, 12, 23, 35, 36}) {
        for (int x = 0; x < extent.x; ++x) {
            strokes.fill({x, y, 1, 1}, static_cast<LabelId>(latticeLabel({x, y, z})), z);
        }
    }
    return strokes;
}

} // namespace daub::test
