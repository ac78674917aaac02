#pragma once

#include "engine/data/planes.h"

#include <vector>

namespace daub {

template <typename T>
struct Separable;
struct BankView;
struct DerivativeTaps;
struct Match;

/// The filters' inner loops.
class FilterKernels {
public:
    virtual ~FilterKernels() = default;

    /// Both may be cropped on the right, and have any strides that keep rows aligned; they must not overlap.
    virtual void convolve(ConstFloatPlanes source, const Separable<float>& filter, FloatPlanes target) = 0;
    /// Fills a plane for each RidgePlane. Borders are mirrored.
    virtual void ridgeDerivatives(ConstFloatPlanes grey, const DerivativeTaps& taps, FloatPlanes target) = 0;
    /// Compares every whole block of the source with each filter, which has a plane of the target.
    virtual void matchFilters(ConstFloatPlanes source, const BankView& bank, Match match,
                              FloatPlanes target) = 0;
    /// The least and the greatest value of each plane.
    virtual std::vector<ValueRange> ranges(ConstFloatPlanes planes) = 0;
};

} // namespace daub
