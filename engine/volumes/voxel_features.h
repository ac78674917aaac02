#pragma once

#include "engine/volumes/painted_sites.h"
#include "engine/volumes/voxel_bank.h"

#include <map>
#include <optional>

namespace daub {

/// A volume's features, made when they are needed and kept while they are likely to be needed again.
class VoxelFeatures {
public:
    /// What a bank is kept for. Working through a volume must not push out that of the slice in sight.
    enum class Use { Sight, Passing };

    /// Both must outlive this object.
    VoxelFeatures(Backend& backend, const Volume& volume) : mBackend(backend), mVolume(volume) {}

    /// Null unless a kept one covers the region.
    const VoxelBank* find(const Region& region) const;
    /// Valid until the next call.
    const VoxelBank& bankFor(const Region& region, Use use);
    /// Makes room for another.
    void release(Use use) { mBanks[static_cast<int>(use)].reset(); }
    /// One row in host memory, with a column for each site.
    Raster<float> at(int level, std::span<const Site> sites);

private:
    using Key = std::array<int, 5>; ///< The level, the frame, and z, y and x.

    void learnSites(const Region& region, std::span<const Site> sites);

    Backend& mBackend;
    const Volume& mVolume;
    std::array<std::optional<VoxelBank>, 2> mBanks;
    std::map<Key, std::vector<float>> mKnown;
};

} // namespace daub
