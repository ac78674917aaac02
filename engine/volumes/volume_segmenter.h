#pragma once

#include "engine/base/monitor.h"
#include "engine/compute/backend_choice.h"
#include "engine/compute/device.h"
#include "engine/stages/progress.h"
#include "engine/volumes/volume_inputs.h"

namespace daub {

/// What is known of a region's voxels, with a plane for each slice.
struct RegionLabels {
    Region region;
    LabelMap labels = {};
    Raster<std::uint8_t> doubt =
        {};                    ///< The chance that a label is wrong, out of 255; only if it was asked for.
    Raster<float> shares = {}; ///< Likewise: a `stacked` plane for each of the inputs' labels.
};

/// Turns any region of a volume or a slide into labels, tile by tile and in short steps. A voxel's label
/// depends on the inputs, and hardly ever on the region. One thread at a time may use it. Failures throw
/// Error.
class VolumeSegmenter {
public:
    struct Request {
        Region region;
        bool withDoubt = false;
        /// Its features are kept for the next edit, and it is solved with less of the slices round it.
        bool isInSight = false;
        bool withShares = false;
    };

    explicit VolumeSegmenter(BackendChoice backends);
    ~VolumeSegmenter();

    const VolumeInputs& inputs() const { return mInputs; }
    /// Does no heavy work, and drops any request. The volume may be null.
    void setInputs(VolumeInputs inputs);

    void begin(const Request& request);
    void advance();
    bool isBusy() const { return mTile < mTiles.size(); }
    double shareDone() const {
        return isBusy() ? static_cast<double>(mTile) / static_cast<double>(mTiles.size()) : 1;
    }
    Progress progress() const;
    /// Once it is no longer busy.
    RegionLabels take() { return std::move(mResult); }
    /// All of the above.
    RegionLabels solve(const Request& request, const Monitor& monitor = unwatched);

    /// Whether the latest result took the strokes for particular things, and not for kinds that recur.
    bool heedsPosition() const;
    std::shared_ptr<Device> device() const;
    /// Why the job moved to the fallback; empty if it did not.
    const std::string& notice() const { return mNotice; }

private:
    struct Work;

    void step();

    BackendChoice mBackends;
    std::shared_ptr<Backend> mBackend;
    VolumeInputs mInputs;
    std::unique_ptr<Work> mWork;
    Request mRequest;
    std::vector<Region> mTiles;
    std::size_t mTile = 0;
    RegionLabels mResult;
    std::string mNotice;
};

} // namespace daub
