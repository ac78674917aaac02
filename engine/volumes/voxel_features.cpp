#include "engine/volumes/voxel_features.h"

#include "engine/compute/formulas/voxel_bank_jobs.h"

namespace daub {
namespace {

std::array<int, 5> keyOfSite(int level, const Site& site) {
    return {level, site.frame, site.voxel.z, site.voxel.y, site.voxel.x};
}

} // namespace

const VoxelBank* VoxelFeatures::find(const Region& region) const {
    for (const std::optional<VoxelBank>& bank : mBanks) {
        if (bank && bank->region().contains(region)) {
            return &*bank;
        }
    }
    return nullptr;
}

const VoxelBank& VoxelFeatures::bankFor(const Region& region, Use use) {
    const VoxelBank* found = find(region);
    return found != nullptr ? *found : mBanks[static_cast<int>(use)].emplace(mBackend, mVolume, region);
}

void VoxelFeatures::learnSites(const Region& region, std::span<const Site> sites) {
    std::optional<VoxelBank> own;
    const VoxelBank* bank = find(region);
    bank = bank != nullptr ? bank : &own.emplace(mBackend, mVolume, region);
    std::vector<Voxel> voxels;
    for (const Site& site : sites) {
        voxels.push_back(site.voxel - region.cuboid.begin);
    }
    const FloatVoxels features = bank->featuresIn(region.cuboid);
    const DeviceRaster<Voxel> places = uploadRow<Voxel>(mBackend, voxels);
    DeviceRaster<float> gathered(mBackend, places.size(), features.count);
    mBackend.run(GatherVoxelsJob{features, places.view().data, gathered.view()}, places.size(),
                 features.count);
    const Raster<float> row = download(mBackend, gathered.view());
    for (int column = 0; column < row.size().width; ++column) {
        std::vector<float>& values = mKnown[keyOfSite(region.level, sites[column])];
        values.resize(row.count());
        for (int feature = 0; feature < row.count(); ++feature) {
            values[feature] = row(column, 0, feature);
        }
    }
}

Raster<float> VoxelFeatures::at(int level, std::span<const Site> sites) {
    constexpr std::size_t mostKnown = 100'000;
    if (mKnown.size() > mostKnown) {
        mKnown.clear();
    }
    // Sites that lie together share the cost of a margin.
    const int side = mVolume.layout().extent.z > 1 ? 64 : 256;
    std::map<Key, std::vector<Site>> groups;
    for (const Site& site : sites) {
        if (!mKnown.contains(keyOfSite(level, site))) {
            const auto [x, y, z] = site.voxel;
            const bool isAtHand = find(mVolume.whole(level, site.frame)) != nullptr;
            groups[keyOfSite(level, {isAtHand ? Voxel() : Voxel{x / side, y / side, z / side}, site.frame})]
                .push_back(site);
        }
    }
    for (const auto& [key, group] : groups) {
        Cuboid bounds;
        for (const Site& site : group) {
            bounds = bounds.joinedWith(Cuboid::of(site.voxel));
        }
        learnSites({level, group.front().frame, bounds}, group);
    }

    Raster<float> row({static_cast<int>(sites.size()), 1}, VoxelBank::featureCount(mVolume, level));
    for (int column = 0; column < row.size().width; ++column) {
        const std::vector<float>& values = mKnown.at(keyOfSite(level, sites[column]));
        for (int feature = 0; feature < row.count(); ++feature) {
            row(column, 0, feature) = values[feature];
        }
    }
    return row;
}

} // namespace daub
