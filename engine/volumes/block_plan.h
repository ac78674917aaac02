// For a volume of which no one process has more than some blocks.
#pragma once

#include "engine/volumes/volume_segmenter.h"

namespace daub {

/// Some samples of a volume, and where they lie in it.
struct VolumePart {
    Region region; ///< At full size.
    std::shared_ptr<const ImageSource> samples;
};

/// All that a block's result takes from the rest of its volume.
struct VolumeSurvey {
    ImageForm form;
    Raster<float> features;
};

/// A volume that can only be read within these parts. Its form is arbitrary unless it is given.
Volume volumeOfParts(const ImageLayout& layout, std::vector<VolumePart> parts = {}, ImageForm form = {});

/// Applies a lesson block by block, with the result that the whole volume would get. Failures throw Error.
class BlockPlan {
public:
    BlockPlan(const ImageLayout& layout, Parameters parameters, std::shared_ptr<const VoxelLesson> lesson);

    /// What `survey` needs to be given.
    std::vector<Region> surveyed() const;
    VolumeSurvey survey(const BackendChoice& backends, const std::vector<VolumePart>& parts,
                        const Monitor& monitor) const;

    /// How far beyond a block `labels` reads.
    Extent overlap() const;
    /// Of a block of the part's frame, with a plane for each slice.
    LabelMap labels(const BackendChoice& backends, const VolumeSurvey& survey, const VolumePart& part,
                    const Cuboid& block, const Monitor& monitor) const;

private:
    VolumeInputs mInputs;
    int mLevel;
};

} // namespace daub
