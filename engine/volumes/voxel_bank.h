#pragma once

#include "engine/data/volume.h"
#include "engine/volumes/voxel_block.h"

namespace daub {

/// Filters at several scales, for one region. They come out the same whatever region a voxel is part of.
class VoxelBank {
public:
    /// The plane with the gradient that the edge weights rest on. The colours follow it.
    static constexpr int gradientPlane = 0;
    static constexpr int firstColour = 1;

    /// What it needs beside its own while it is made.
    static constexpr int sparePlanes = 6;

    static int featureCount(const Volume& volume, int level);
    /// How much has to be read round a region.
    static Extent margin(const Volume& volume, int level);

    VoxelBank(Backend& backend, const Volume& volume, const Region& region);

    const Region& region() const { return mRegion; }
    /// The cuboid must lie within the region's.
    FloatVoxels featuresIn(const Cuboid& cuboid) const {
        return mBlock.voxels().crop(cuboid.relativeTo(mOrigin));
    }

private:
    Region mRegion;
    Voxel mOrigin;
    VoxelBlock mBlock;
};

/// One for grey. Otherwise the lightness, and each channel's difference from it.
int colourCount(const Volume& volume);
/// Fills so many planes from samples in host memory.
void takeColours(Backend& backend, const Raster<float>& samples, const ImageForm& form,
                 const FloatVoxels& colours);

} // namespace daub
