#pragma once

#include "engine/volumes/object_scene.h"
#include "engine/volumes/voxel_block.h"

#include <map>

namespace daub {

/// Where the objects of a scene lie: along the paths from their strokes that keep to their colours and cross
/// the fewest structures. That is worked out on a small grid round them, frame after frame.
class Whereabouts {
public:
    /// The back end and the volume must outlive this object. `reach` scales how far the objects extend.
    Whereabouts(Backend& backend, const Volume& volume, int level, ObjectScene scene,
                std::vector<Site> painted, std::vector<LabelId> labels, float reach);

    /// Does one frame's work on the way to that one. Returns whether it has got there.
    bool advanceTo(int frame);
    /// To the log odds of a cuboid of that frame, which has those colours.
    void addTo(const FloatVoxels& odds, const Cuboid& cuboid, const FloatVoxels& colours) const;

private:
    /// Its cells lie at the voxels of some level, in every few slices.
    struct Grid {
        int level = 0;
        int slicesApart = 1;
        Cuboid cells;
        AxisFloats sides;
        float unit = 1; ///< The shortest of those, in the shortest side of a voxel.
    };

    Grid gridAround(const Cuboid& objects) const;
    Voxel cellOf(Voxel voxel) const;
    VoxelBlock readColours(int frame) const;
    VoxelBlock pricesOf(const FloatVoxels& colours) const;
    VoxelBlock startingDistances(int frame, const Raster<float>& typicality) const;
    void extendPaths(const FloatVoxels& distances, const FloatVoxels& prices) const;
    void solveFrame(int frame);
    void carryOn(int frame, const Raster<float>& typicality);
    float reachInCells() const { return mReach / mGrid.unit; }

    Backend& mBackend;
    const Volume& mVolume;
    int mLevel;
    ObjectScene mScene;
    std::vector<Site> mPainted;
    std::vector<LabelId> mLabels;
    float mReach;
    DeviceRaster<float> mKernels;
    std::map<int, std::vector<Site>> mCarried; ///< What each frame has from its neighbour's result.
    std::optional<int> mFrame;                 ///< That of the members below.
    Grid mGrid;
    VoxelBlock mLeads;
};

} // namespace daub
