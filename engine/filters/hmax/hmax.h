#pragma once

#include "engine/base/monitor.h"
#include "engine/compute/backend.h"
#include "engine/compute/device_raster.h"
#include "engine/compute/formulas/hmax_jobs.h"
#include "engine/compute/formulas/mapping_jobs.h"
#include "engine/filters/hmax/filter_bank.h"

#include <numbers>

namespace daub {

/// Likeness is the greatest S2 of any prototype at each position.
enum class HmaxLayer { C0, S1, C1, S2, Likeness, C2 };
enum class PrototypeSide { Four, Eight, Twelve, Sixteen };

struct HmaxSettings {
    HmaxLayer layer = HmaxLayer::C1;
    int scale = 0; ///< From C1 on, it selects the band that pools this scale.
    int channel = 0;
    int scales = 12;
    int pool = 8;
    int stride = 3;
    int prototypeCount = 250;
    PrototypeSide prototypeSide = PrototypeSide::Four;
    double sigma = std::numbers::sqrt2 / 2;
    int seed = 1;
    bool asFeature = false;
    std::shared_ptr<const FilterBank> gabors = {};     ///< Null for `standardGabors`.
    std::shared_ptr<const FilterBank> prototypes = {}; ///< Null to imprint them from the image at random.

    bool operator==(const HmaxSettings&) const = default;
};

/// Four orientations, 11 x 11.
FilterBank standardGabors();
/// The settings' own, or else the standard ones.
FilterBank gaborsOf(const HmaxSettings& settings);

/// The layers of HMAX for one grey plane. Each is computed when it is first asked for.
/// Asking for a scale or band that does not exist, or giving prototypes that do not fit, throws Error.
class Hmax {
public:
    static constexpr int scalesPerBand = 2;
    static constexpr int mostFilters = 16384;

    /// Throws Error if the image is too small for one band or the Gabors do not fit.
    /// The backend must outlive this object; the plane need not.
    Hmax(Backend& backend, ConstFloatPlanes grey, HmaxSettings settings);

    /// Those that are large enough for the Gabors.
    int scaleCount() const { return static_cast<int>(mScaleSizes.size()); }
    int bandCount() const { return static_cast<int>(mBands.size()); }
    int channelCount() const { return mGabors.count; }
    Size bandSize(int band) const;
    /// Whether the band exists and has room for a prototype.
    bool fits(int band, int prototypeSide) const;
    Size s2Size(int band, int prototypeSide) const;

    ConstFloatPlanes c0(int scale);
    DeviceRaster<float> s1(int scale);
    ConstFloatPlanes c1(int band);
    /// A plane for each prototype.
    DeviceRaster<float> s2(int band, const FilterBank& prototypes);
    /// The greatest of those planes.
    DeviceRaster<float> likeness(int band, const FilterBank& prototypes, const Monitor& monitor = unwatched);
    std::vector<float> c2(const FilterBank& prototypes, const Monitor& monitor = unwatched);

    /// Where a layer's values lie on the image. `index` is a scale up to S1, and then a band.
    Placement placement(HmaxLayer layer, int index, int prototypeSide = 1) const;

    Backend& backend() const { return mBackend; }

private:
    /// A FilterBank in the back end's memory.
    struct DeviceBank {
        /// Throws Error, which calls the filters by `name`, unless they have this depth.
        DeviceBank(Backend& backend, const FilterBank& bank, int depth, const std::string& name);
        BankView view() const { return {values.view().data, count, side}; }

        DeviceRaster<float> values;
        int count;
        int side;
    };

    /// Says how large an image must be for its first band to have so many cells each way.
    std::string leastSize(int cells) const;
    Match distance() const;
    template <typename Take>
    void matchInParts(int band, const DeviceBank& prototypes, const Monitor& monitor, Take take);

    Backend& mBackend;
    HmaxSettings mSettings;
    DeviceBank mGabors;
    std::vector<Size> mScaleSizes;
    std::vector<DeviceRaster<float>> mScales; ///< As far as they have been needed.
    ValueRange mRange;
    std::vector<DeviceRaster<float>> mBands; ///< Empty until needed.
};

} // namespace daub
