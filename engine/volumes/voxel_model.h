#pragma once

#include "engine/compute/formulas/forest.h"
#include "engine/volumes/slice_completer.h"
#include "engine/volumes/volume_inputs.h"
#include "engine/volumes/voxel_features.h"
#include "engine/volumes/whereabouts.h"

namespace daub {

/// What the strokes teach at one level. It holds for every region alike, which is why tiles have no seams.
class VoxelModel {
public:
    /// The back end and the volume must outlive this object. Throws Error if nothing is painted, or the
    /// lesson does not suit the volume.
    VoxelModel(Backend& backend, VoxelFeatures& features, SliceCompleter& completer,
               const VolumeInputs& inputs, int level);

    int level() const { return mLevel; }
    /// That of each plane, ascending.
    const std::vector<LabelId>& labels() const { return mLabels; }
    /// Over the whole volume.
    float meanGradient() const { return mMeanGradient; }
    bool heedsPosition() const { return mWhereabouts.has_value(); }

    /// Does some of the work that a frame needs. Returns whether none is left.
    bool prepare(int frame) { return !mWhereabouts || mWhereabouts->advanceTo(frame); }
    /// For a cuboid of that frame, whose rows the odds must have whole.
    void logOdds(const VoxelBank& bank, const Cuboid& cuboid, const FloatVoxels& odds) const;

private:
    Backend& mBackend;
    int mLevel;
    int mColours;
    std::vector<LabelId> mLabels;
    DeviceRaster<TreeNode> mTrees;
    DeviceRaster<float> mBiases;
    float mMeanGradient = 0;
    std::optional<Whereabouts> mWhereabouts;
};

/// For use on other volumes.
VoxelLesson lessonFrom(const std::shared_ptr<Backend>& backend, const Volume& volume,
                       const LabelStore& strokes, int level);
/// Throws Error unless they come from volumes of one kind.
Examples joinVoxelExamples(std::span<const Examples* const> parts);

} // namespace daub
