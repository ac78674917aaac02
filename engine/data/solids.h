// The objects of volumes.
#pragma once

#include "engine/data/objects.h"
#include "engine/data/volume.h"

namespace daub {

/// A connected region of one label in one frame. Lengths are in voxels, unless they are calibrated.
struct Solid {
    ObjectId id = 0;
    LabelId label = unpainted;
    int frame = 0;
    Cuboid box = {};
    bool touchesEdge = false;
    std::uint64_t voxels = 0;
    std::array<double, 3> centroid{};
    double surface = 0;             ///< With a voxel's sides as the spacing has them, or else 1.
    std::vector<double> means = {}; ///< For each channel, as its values are stored.
};

struct Solids {
    Raster<ObjectId> ids;    ///< A plane for each slice.
    std::vector<Solid> list; ///< By id, which counts from 1 in the order of their first voxels.
};

/// Those that pass the filter, whose areas are numbers of voxels. Voxels that touch at a corner are
/// connected.
Solids findSolids(const LabelMap& labels, const ImageLayout& layout, LabelId background,
                  const ObjectFilter& filter);
/// Adds the surfaces and the means.
void measureSolids(Solids& solids, const Volume& volume);

} // namespace daub
