#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/device_raster.h"

#include <optional>

namespace daub {

/// The labels that contend in each tile of a problem. A tile with only one has nothing to solve, and is left
/// out.
class Shortlists {
public:
    /// Empty if iterating all labels everywhere is quicker. Otherwise the other labels lose their shares. The
    /// back end must outlive them.
    static std::optional<Shortlists> draw(Backend& backend, const Problem& problem, FloatPlanes shares);

    std::span<const TileBatch> batches() const { return mBatches; }

private:
    DeviceRaster<Shortlist> mTiles;
    DeviceRaster<std::uint8_t> mPlanes;
    std::vector<TileBatch> mBatches;
};

} // namespace daub
