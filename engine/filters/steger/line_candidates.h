#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/formulas/candidate_jobs.h"
#include "engine/data/raster.h"
#include "engine/filters/steger/lines.h"

namespace daub {

/// The pixels that a line passes through, on the host.
class Candidates {
public:
    /// `maps` comes from `stegerMaps`.
    Candidates(Backend& backend, ConstFloatPlanes maps, const StegerSettings& settings);

    /// In raster order.
    std::span<const Candidate> all() const { return mList.values(); }
    /// Null if the pixel is no candidate, or outside the image.
    const Candidate* at(Point pixel) const;

private:
    Size mSize;
    Raster<Candidate> mList;
    Raster<int> mEnds; ///< Where each run of pixels ends in the list.
};

} // namespace daub
