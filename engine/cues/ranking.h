#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/device_raster.h"
#include "engine/compute/formulas/cue_jobs.h"

namespace daub {

/// A Contest, with the memory that it needs.
struct Ranking {
    DeviceRaster<float> top;
    Contest contest;
};

/// `sign` is -1 if the least value is the best.
inline Ranking rank(Backend& backend, ConstFloatPlanes values, float sign = 1) {
    DeviceRaster<float> top(backend, values.size, 2);
    backend.run(TopTwoJob{values, sign, top.view()}, values.size);
    const Contest contest{values, sign, top.view()};
    return {std::move(top), contest};
}

} // namespace daub
