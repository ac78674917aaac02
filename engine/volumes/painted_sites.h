// Which voxels the model learns from.
#pragma once

#include "engine/data/label_store.h"
#include "engine/data/volume.h"

#include <vector>

namespace daub {

/// A voxel of some level.
struct Site {
    Voxel voxel;
    int frame = 0;
    LabelId label = unpainted;
};

/// The level that a slide is solved at: the coarsest at which every label's strokes are still some pixels
/// wide, so about the one that was in sight while they were painted.
int workingLevel(const Volume& volume, const LabelStore& strokes);

/// Up to `most` painted voxels of each label, by ascending label. A short stroke gets its share, and the
/// first few of a label are as well spread as all.
std::vector<Site> paintedSites(const Volume& volume, const LabelStore& strokes, int level, std::size_t most);

/// Voxels from all over the volume, in a few patches. They are the same for any strokes.
std::vector<Site> surveySites(const Volume& volume, int level);
/// Those come in squares of so many sites a side, one square after the other.
constexpr int sitesAcross = 8;

} // namespace daub
