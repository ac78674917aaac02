#pragma once

#include "engine/cues/classifier/examples.h"
#include "engine/data/label_store.h"
#include "engine/data/volume.h"
#include "engine/parameters/parameters.h"

#include <memory>
#include <optional>

namespace daub {

/// What the strokes on other volumes teach.
struct VoxelLesson {
    Examples examples;
    int level = 0; ///< The one that they were taken at.
};

/// A snapshot of all that a volume's result depends on. Copies are cheap.
struct VolumeInputs {
    std::shared_ptr<const Volume> volume = {};
    LabelStore strokes = {}; ///< With all its slices.
    Parameters parameters = {};
    std::shared_ptr<const VoxelLesson> lesson = {}; ///< May be null.
    LabelStore kept = {};                           ///< If it has a size, it is the result.
    /// The side of the tiles; 0 for one piece. Without it, they are as large as a fixed amount of memory
    /// allows.
    std::optional<int> tile = {};
    /// The features at the `surveySites`, if only a part of the volume can be read.
    std::shared_ptr<const Raster<float>> survey = {};

    bool isKept() const { return kept.size().area() > 0; }
    std::vector<LabelId> labels() const;
    /// The level that the result is solved at.
    int level() const;

    bool operator==(const VolumeInputs&) const = default;
};

/// The other parameters are for pictures alone.
bool affectsVolumes(const ParameterSpec& spec);

/// How the solver runs for some parameters. That does not depend on the region, so tiles agree.
struct VoxelSchedule {
    explicit VoxelSchedule(const Parameters& parameters);

    /// How far beyond a region it has to be solved.
    Extent margin(const Volume& volume, int level) const;

    float smoothness;
    float tau;
    int iterations;
};

/// About what solving a cuboid takes from a back end, features and margins included.
std::size_t bytesToSolve(const VolumeInputs& inputs, int level, const Cuboid& cuboid);
/// Whether all of a frame is solved in one piece, and keeps its features from edit to edit.
bool isOnePiece(const VolumeInputs& inputs, int level);
/// The tiles that cover a region, in reading order.
std::vector<Region> tilesOf(const VolumeInputs& inputs, const Region& region);

} // namespace daub
